#include "core/base/lists.h"
#include "core/files/studies/variant_output.h"
#include "core/wording/capitals.h"
#include "core/wording/change_text.h"
#include "core/wording/variant_text.h"
#include "widgets/common/controls.h"
#include "widgets/common/question.h"
#include "widgets/lab/study_settings.h"
#include "widgets/lab/variant_prompts.h"
#include "widgets/look/theme.h"
#include "widgets/models/document/checked_encounter.h"

#include <QHeaderView>
#include <QMenu>
#include <QTreeWidget>

namespace sandtable {
namespace {

// With stories of its own, since a variant may add a unit that talks.
Version openedVersion(const Encounter& base, std::size_t variant, const QString& path, const std::stop_token& stop)
{
    const AppliedVariant applied = applyVariant(base, variant);
    Version version{variantsOf(base)[variant].name, nullptr, whyUnfit(applied)};
    if (!version.whyUnfit.empty())
        return version;
    const CheckedEncounter checked = checkWithStories(applied.encounter, path, stop);
    version.scenario = checked.scenario;
    if (const auto error = std::ranges::find(checked.problems, Severity::Error, &Diagnostic::severity);
        error != checked.problems.end())
        version.whyUnfit = error->message;
    return version;
}

class VariantSettings final : public StudySettings {
    Q_DECLARE_TR_FUNCTIONS(sandtable::VariantSettings)

public:
    explicit VariantSettings(Workspace& workspace)
        : m_workspace(workspace)
    {
        m_list->setObjectName("variantList");
        m_list->setAccessibleName(tr("Variants"));
        m_list->setColumnCount(2);
        m_list->setHeaderHidden(true);
        m_list->setRootIsDecorated(false);
        m_list->setAllColumnsShowFocus(true);
        m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
        m_list->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
        makeColumn(this, {QMargins(8, 2, 8, 4), 4}, {m_hint, m_list, makeButtons()});
        connect(m_list, &QTreeWidget::currentItemChanged, this, [this] {
            refreshButtons();
            if (m_show->isChecked())
                showGhosts(true);
        });
        connect(m_list, &QTreeWidget::itemDoubleClicked, m_edit, &QAction::trigger);
        connect(&workspace.document, &Document::checked, this, &VariantSettings::listVariants);
        connect(&workspace.document, &Document::changed, this, &VariantSettings::refreshButtons);
        connect(&workspace.variantDraft, &VariantDraft::changed, this, &VariantSettings::listVariants);
        connect(&workspace.tint, &BoardTint::pageTurned, this, &VariantSettings::listVariants);
        connect(&workspace.proposals, &Proposals::changed, this,
                [this] { m_show->setChecked(m_ghosts && m_workspace.proposals.shown() == m_ghosts); });
        listVariants();
    }

    Result<Lab::Work> work() override
    {
        if (m_workspace.variantDraft.name())
            return failure(tr("Press Done or Discard first, to go back to the encounter itself.").toStdString());
        listVariants();
        std::vector<std::size_t> ticked;
        for (int row = 0; row < m_list->topLevelItemCount(); ++row)
            if (m_list->topLevelItem(row)->checkState(0) == Qt::Checked)
                ticked.push_back(static_cast<std::size_t>(row));
        if (ticked.empty())
            return failure(m_list->topLevelItemCount() == 0 ? "" : tr("Tick the variants to compare.").toStdString());
        return [ticked, path = m_workspace.document.path()](const ScenarioPtr& scenario, const Study& study) {
            std::vector<Version> versions = collected(ticked, [&](std::size_t variant) {
                return openedVersion(scenario->source(), variant, path, study.stop);
            });
            versions.insert(versions.begin(), {{}, scenario});
            return compareVariants(versions, study).map([](const VariantStudy& found) {
                return StudyResult{.findings = findingsOf(found), .csv = toCsv(found)};
            });
        };
    }

private:
    const Encounter& encounter() const { return m_workspace.document.encounter(); }

    QLayout* makeButtons()
    {
        auto* menu = new QMenu(this);
        addNewAction(menu, {"newVariant", tr("&Make One by Editing…"), tr("Name a variant, and then make its changes")},
                     [this] { beginNewVariant(*this, m_workspace); });
        m_keepEdits = addNewAction(menu,
                                   {"keepEditsAsVariant", tr("&Keep My Last Edits as One…"),
                                    tr("Take your last edits back from the encounter, and keep them as a variant")},
                                   [this] { keepEditsAsVariant(*this, m_workspace); });
        addNewAction(menu,
                     {"keepFileAsVariant", tr("From a &File…"), tr("Keep how another encounter differs from this")},
                     [this] { keepFileAsVariant(*this, m_workspace); });
        connect(menu, &QMenu::aboutToShow, this, &VariantSettings::refreshButtons);
        m_new->setMenu(menu);

        m_edit = addForOne({"editVariant", tr("Edit"), tr("Change this variant with the ordinary editor")},
                           [this](std::size_t variant) { edit(variant); });
        addForOne({"renameVariant", tr("Rename…"), tr("Give this variant another name")},
                  [this](std::size_t variant) { askToRenameVariant(*this, m_workspace, variant); });
        addForOne({"deleteVariant", tr("Delete"), tr("Delete this variant. Undo brings it back.")},
                  [this](std::size_t variant) {
                      m_workspace.variantDraft.edit(tr("Delete a Variant"),
                                                    [&](Encounter& edited) { removeVariant(edited, variant); });
                  });
        m_show = addForOne({"showVariant", tr("Show on the Map"), tr("Draw this variant's changes as ghosts")},
                           [this](std::size_t) { showGhosts(m_show->isChecked()); });
        m_show->setCheckable(true);
        m_needingAFit = {
            m_show,
            addForOne({"watchVariant", tr("Watch"), tr("Watch a battle of this variant, on the same dice")},
                      [this](std::size_t variant) { watch(variant); }),
            addForOne({"applyVariant", tr("Apply"),
                       tr("Make the encounter this variant. The other variants stay what they are.")},
                      [this](std::size_t variant) { apply(variant); })};
        QBoxLayout* row = makeRow(nullptr, {QMargins(), 4}, {m_new});
        for (QAction* action : m_list->actions())
            row->addWidget(makeButton(action, Qt::ToolButtonTextOnly));
        row->addStretch();
        return row;
    }

    QAction* addForOne(const ActionSpec& spec, const std::function<void(std::size_t)>& deed)
    {
        return addNewAction(m_list, spec, [this, deed] {
            if (const std::optional<std::size_t> variant = chosen())
                deed(*variant);
        });
    }

    std::optional<std::size_t> chosen() const
    {
        const int row = m_list->indexOfTopLevelItem(m_list->currentItem());
        const bool isListed = row >= 0 && std::ranges::equal(m_names, variantNames(encounter()));
        return isListed ? std::optional(static_cast<std::size_t>(row)) : std::nullopt;
    }

    QTreeWidgetItem* itemFor(std::size_t variant) const
    {
        const AppliedVariant applied = applyVariant(encounter(), variant);
        // An error of the encounter's own is no fault of its variants.
        const std::string fault = m_workspace.document.scenario() || !applied.misfits.empty() ? whyUnfit(applied) : "";
        QStringList lines;
        for (const std::string& line : changesInWords(encounter(), applied.encounter))
            lines << toQt(line);
        if (!fault.empty())
            lines.prepend(tr("Does not fit. %1").arg(toQt(capitalised(fault))));
        if (lines.isEmpty())
            lines << tr("The same as the encounter");
        constexpr int mostLines = 25;
        auto* item = new QTreeWidgetItem({toQt(m_names[variant]), lines.mid(0, mostLines).join("; ")});
        item->setToolTip(1, plainTooltip(lines.mid(0, mostLines).join('\n') + (lines.size() > mostLines ? "\n…" : "")));
        QFont bold = font();
        bold.setBold(true);
        item->setFont(0, bold);
        item->setSizeHint(
            0, {std::min(QFontMetrics(bold).horizontalAdvance(item->text(0)), 200) + 44, fontMetrics().height() + 8});
        item->setData(0, Qt::UserRole, fault.empty());
        if (!fault.empty())
            item->setIcon(1, themedIcon("warning", &ThemeColors::warning));
        return item;
    }

    void listVariants()
    {
        if (m_workspace.tint.page() != StudyKind::Variants && !m_names.empty())
            return;
        const std::vector<std::string> before = std::exchange(m_names, variantNames(encounter()));
        int current = m_list->indexOfTopLevelItem(m_list->currentItem());
        QStringList unticked;
        for (int row = 0; row < m_list->topLevelItemCount(); ++row)
            if (m_list->topLevelItem(row)->checkState(0) == Qt::Unchecked)
                unticked << m_list->topLevelItem(row)->text(0);
        const QSignalBlocker quiet(m_list);
        m_list->clear();
        for (std::size_t variant = 0; variant < m_names.size(); ++variant) {
            QTreeWidgetItem* item = itemFor(variant);
            item->setCheckState(0, unticked.contains(item->text(0)) ? Qt::Unchecked : Qt::Checked);
            m_list->addTopLevelItem(item);
            current = before.empty() || isAmong(before, m_names[variant]) ? current : static_cast<int>(variant);
        }
        constexpr int mostRows = 5;
        const int count = m_list->topLevelItemCount();
        m_list->setCurrentItem(m_list->topLevelItem(std::max(0, std::min(current, count - 1))));
        m_list->setFixedHeight(std::min(count, mostRows) * m_list->sizeHintForRow(0) + 2 * m_list->frameWidth() + 4);
        m_list->setVisible(count > 0);
        m_hint->setVisible(count == 0);
        refreshButtons();
    }

    void refreshButtons()
    {
        const bool isFree = !m_workspace.variantDraft.name();
        const bool hasOne = isFree && chosen();
        m_new->setEnabled(isFree);
        m_list->setEnabled(isFree);
        m_keepEdits->setEnabled(m_workspace.variantDraft.earliestStep() < m_workspace.document.history().index());
        for (QAction* action : m_list->actions())
            action->setEnabled(
                hasOne
                && (!m_needingAFit.contains(action)
                    || (m_workspace.document.scenario() && m_list->currentItem()->data(0, Qt::UserRole).toBool())));
    }

    void edit(std::size_t variant)
    {
        const std::vector<std::string> misfits = applyVariant(encounter(), variant).misfits;
        const std::string name = m_names[variant];
        if (!misfits.empty()
            && ask(*this, QMessageBox::Question,
                   tr("Changes that no longer fit will be left out of this variant: %1. The first is that %2.")
                       .arg(misfits.size())
                       .arg(toQt(misfits.front())),
                   {tr("Edit the Rest"), tr("Cancel")})
                != 0)
            return;
        m_workspace.variantDraft.begin(name);
    }

    void showGhosts(bool isWanted)
    {
        const std::optional<std::size_t> variant = isWanted ? chosen() : std::nullopt;
        const ScenarioPtr& base = m_workspace.document.scenario();
        m_ghosts = variant && base ? recompiled(*base, applyVariant(encounter(), *variant).encounter).value_or(nullptr)
                                   : nullptr;
        m_workspace.proposals.show(m_ghosts);
    }

    void watch(std::size_t variant)
    {
        showGhosts(false);
        Lab* lab = &m_workspace.lab;
        lab->run(lab->studyOf(1),
                 [lab, variant, base = encounter(), path = m_workspace.document.path(),
                  run = m_workspace.branches.seed().run](const Study& study) -> std::function<void()> {
                     const Version version = openedVersion(base, variant, path, study.stop);
                     const Result<ScenarioPtr> ready =
                         version.scenario ? study.ready(version.scenario) : failure(version.whyUnfit);
                     if (!ready)
                         return [lab, reason = toQt(ready.error().message)] { emit lab->failed(reason); };
                     const Lab::Listing one{tr("the variant %1").arg(toQt(version.name)), *ready, study.seed};
                     return [lab, one, run] { lab->watch(one, run); };
                 });
    }

    void apply(std::size_t variant)
    {
        m_workspace.variantDraft.edit(tr("Apply the Variant %1").arg(toQt(m_names[variant])),
                                      [&](Encounter& edited) { adoptVariant(edited, variant); });
    }

    Workspace& m_workspace;
    QLabel* m_hint = makeWrappingLabel(
        tr("A variant, such as easy or hard, holds only its changes, so whatever else you edit goes for it too."),
        "muted", "variantHint");
    QTreeWidget* m_list = new QTreeWidget;
    QPushButton* m_new = makePlainButton("addVariant", tr("New Variant"), tr("Keep another version of this encounter"));
    QAction* m_keepEdits = nullptr;
    QAction* m_edit = nullptr;
    QAction* m_show = nullptr;
    QList<QAction*> m_needingAFit;
    /// As they are listed.
    std::vector<std::string> m_names;
    ScenarioPtr m_ghosts;
};

} // namespace

StudySettings* makeVariantSettings(Workspace& workspace)
{
    return new VariantSettings(workspace);
}

} // namespace sandtable
