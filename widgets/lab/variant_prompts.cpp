#include "widgets/lab/variant_prompts.h"

#include "core/editing/variant_edits.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/file_links.h"
#include "core/story/ink.h"
#include "core/wording/capitals.h"
#include "core/wording/change_text.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/common/question.h"

#include <QFileDialog>
#include <QFormLayout>
#include <QListWidget>

namespace sandtable {
namespace {

// It stays open, with the reason, for as long as what it is for refuses the name.
class VariantDialog final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(sandtable::VariantDialog)

public:
    using Deed = std::function<Result<void>(const std::string& name)>;

    VariantDialog(QWidget& parent, const Document& document, const QString& title, const QString& explanation)
        : QDialog(&parent)
        , m_document(document)
    {
        setObjectName("variantDialog");
        setWindowTitle(title);
        setProperty("helpTopic", "variants.md");
        setMinimumWidth(420);
        m_name->setObjectName("variantName");
        m_name->setMaxLength(limits::variantName);
        m_name->setPlaceholderText(tr("Such as easy or hard"));
        QLabel* label = makeLabel(explanation, "muted");
        label->setWordWrap(true);
        label->setVisible(!explanation.isEmpty());
        m_fault->hide();
        m_form->addRow(tr("&Name"), m_name);
        m_form->addRow(label);
    }

    QFormLayout& form() { return *m_form; }
    void suggest(const std::string& name)
    {
        m_name->setText(toQt(name));
        m_name->selectAll();
    }
    /// A name that is then not counted as taken.
    void allow(const std::string& name) { m_allowed = name; }

    QListWidget& addList(const char* name, const QString& accessibleName)
    {
        auto* list = new QListWidget;
        list->setObjectName(name);
        list->setAccessibleName(accessibleName);
        list->setMaximumHeight(fontMetrics().height() * 10);
        m_form->addRow(list);
        return *list;
    }

    void run(const QString& acceptText, Deed deed)
    {
        m_deed = std::move(deed);
        m_form->addRow(m_fault);
        m_form->addRow(makeDialogButtons(*this, acceptText));
        exec();
    }

    void accept() override
    {
        const std::string name = m_name->text().trimmed().toStdString();
        Result<void> done;
        if (name.empty())
            done = failure(tr("It needs a name").toStdString());
        else if (name != m_allowed && findVariant(m_document.encounter(), name))
            done = failure(tr("There is a variant of that name already").toStdString());
        else
            done = m_deed(name);
        if (done) {
            QDialog::accept();
            return;
        }
        m_fault->setText(toQt(capitalised(done.error().message)) + '.');
        m_fault->show();
    }

private:
    const Document& m_document;
    QFormLayout* m_form = new QFormLayout(this);
    QLineEdit* m_name = new QLineEdit;
    QLabel* m_fault = makeWrappingLabel({}, "fault", "variantFault");
    std::string m_allowed;
    Deed m_deed;
};

void tellWhyNot(QWidget& parent, const std::string& reason)
{
    ask(parent, QMessageBox::Warning, toQt(capitalised(reason)) + '.', {VariantDialog::tr("OK")});
}

void keepUnderAName(QWidget& parent, Workspace& workspace, const Encounter& wanted, const std::string& suggested)
{
    if (workspace.variantDraft.name()) {
        tellWhyNot(parent, VariantDialog::tr("First finish the variant that you are editing").toStdString());
        return;
    }
    VariantDialog dialog(parent, workspace.document, VariantDialog::tr("Keep as Variant"),
                         VariantDialog::tr("The encounter stays as it is. The variant holds these changes to it:"));
    dialog.suggest(suggested);
    QListWidget& list = dialog.addList("variantChanges", VariantDialog::tr("Changes"));
    list.setSelectionMode(QAbstractItemView::NoSelection);
    for (const std::string& line : changesInWords(workspace.document.encounter(), wanted))
        list.addItem(toQt(line));
    if (list.count() == 0)
        list.addItem(VariantDialog::tr("Nothing: the two are alike"));
    dialog.run(VariantDialog::tr("Keep"), [&](const std::string& name) {
        return workspace.variantDraft.keep(name, wanted).map([&] {
            emit workspace.noticed(VariantDialog::tr("Kept the variant %1. See Balance > Variants.").arg(toQt(name)));
        });
    });
}

} // namespace

void keepAsVariant(QWidget& parent, Workspace& workspace, const Encounter& proposed)
{
    // The dialog may outlast the button that opened it, and the result that the button was for.
    keepUnderAName(*parent.window(), workspace, Encounter(proposed), {});
}

void keepEditsAsVariant(QWidget& parent, Workspace& workspace)
{
    const QUndoStack& history = workspace.document.history();
    const int present = history.index();
    const int earliest = workspace.variantDraft.earliestStep();
    VariantDialog dialog(parent, workspace.document, VariantDialog::tr("Keep Edits as a Variant"),
                         VariantDialog::tr("The edits that are ticked become the variant, and the encounter goes back "
                                           "to how it was before them. The newest is first."));
    QListWidget& list = dialog.addList("variantEdits", VariantDialog::tr("Edits"));
    list.setSelectionMode(QAbstractItemView::NoSelection);
    for (int step = present; step-- > earliest;)
        list.addItem(history.text(step)
                     + (step + 1 == history.cleanIndex() ? VariantDialog::tr(" (then saved)") : QString()));
    int taken = 0;
    const auto take = [&](int count) {
        const QSignalBlocker quiet(list);
        taken = std::max(1, count);
        for (int row = 0; row < list.count(); ++row)
            list.item(row)->setCheckState(row < taken ? Qt::Checked : Qt::Unchecked);
    };
    const bool wasSavedMeanwhile = history.cleanIndex() >= earliest && history.cleanIndex() < present;
    take(present - (wasSavedMeanwhile ? history.cleanIndex() : earliest));
    QObject::connect(&list, &QListWidget::itemChanged, &list, [&](const QListWidgetItem* item) {
        take(list.row(item) + (item->checkState() == Qt::Checked ? 1 : 0));
    });
    dialog.run(VariantDialog::tr("Keep"),
               [&](const std::string& name) { return workspace.variantDraft.keepEditsSince(present - taken, name); });
}

void keepFileAsVariant(QWidget& parent, Workspace& workspace)
{
    const Document& document = workspace.document;
    const QString path = QFileDialog::getOpenFileName(&parent, VariantDialog::tr("Keep a File as a Variant"),
                                                      document.folder(), VariantDialog::tr("Encounters (*.json)"));
    if (path.isEmpty())
        return;
    Diagnostics found;
    const ScenarioPtr other = loadScenario(path.toStdString(), {}, found, makeInkNarrator);
    if (!other) {
        tellWhyNot(parent, toText(*std::ranges::find(found, Severity::Error, &Diagnostic::severity)));
        return;
    }
    Encounter wanted = withoutVariants(other->source());
    moveLinks(wanted, path.toStdString(), document.path().toStdString());
    keepUnderAName(parent, workspace, wanted, QFileInfo(path).completeBaseName().toStdString());
}

void beginNewVariant(QWidget& parent, Workspace& workspace)
{
    VariantDialog dialog(parent, workspace.document, VariantDialog::tr("New Variant"),
                         VariantDialog::tr("Next, change the map and the units as usual, and press Done. Your changes "
                                           "are kept as the variant, and the encounter stays as it is."));
    dialog.run(VariantDialog::tr("Begin"), [&](const std::string& name) {
        return checkVariantName(workspace.document.encounter(), name).map([&] { workspace.variantDraft.begin(name); });
    });
}

void askToRenameVariant(QWidget& parent, Workspace& workspace, std::size_t variant)
{
    const std::string old = variantsOf(workspace.document.encounter())[variant].name;
    VariantDialog dialog(parent, workspace.document, VariantDialog::tr("Rename the Variant"), {});
    dialog.suggest(old);
    dialog.allow(old);
    dialog.run(VariantDialog::tr("Rename"), [&](const std::string& name) {
        return checkVariantName({}, name).map([&] {
            workspace.variantDraft.edit(VariantDialog::tr("Rename a Variant"), [&](Encounter& edited) {
                // The file may have been read again meanwhile.
                if (variant < variantsOf(edited).size())
                    renameVariant(edited, variant, name);
            });
        });
    });
}

QWidget* makeDraftBar(Workspace& workspace)
{
    VariantDraft& draft = workspace.variantDraft;
    auto* bar = new QWidget;
    bar->setObjectName("variantDraftBar");
    QLabel* words = makeWrappingLabel({}, "banner", "variantDraft");
    QPushButton* done =
        makePlainButton("finishVariant", VariantDialog::tr("Done"),
                        VariantDialog::tr("Keep these changes as the variant, and go back to the encounter"));
    QPushButton* discard =
        makePlainButton("discardVariant", VariantDialog::tr("Discard"),
                        VariantDialog::tr("Go back to the encounter, and keep none of these changes"));
    makeRow(bar, {QMargins(0, 0, 8, 0), 6}, {{words, 1}, done, discard});
    bar->hide();
    QObject::connect(&draft, &VariantDraft::changed, bar, [=, &draft] {
        words->setText(VariantDialog::tr("You are editing the variant “%1”. The encounter itself will stay as it was.")
                           .arg(toQt(draft.name().value_or(""))));
        bar->setVisible(draft.name().has_value());
    });
    QObject::connect(done, &QPushButton::clicked, bar, [bar, &workspace] {
        if (const Result<void> kept = workspace.variantDraft.finish(); !kept) {
            tellWhyNot(*bar, kept.error().message);
            return;
        }
        const auto compare = [&workspace] { emit workspace.lab.requested(StudyKind::Variants, {}); };
        if (workspace.document.isCheckPending())
            QObject::connect(&workspace.document, &Document::checked, bar, compare,
                             static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
        else
            compare();
    });
    QObject::connect(discard, &QPushButton::clicked, &draft, &VariantDraft::discard);
    return bar;
}

} // namespace sandtable
