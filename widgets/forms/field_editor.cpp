#include "widgets/forms/field_editor.h"

#include "core/editing/field_use.h"
#include "core/model/formula_names.h"
#include "widgets/common/controls.h"
#include "widgets/forms/conditions.h"
#include "widgets/forms/field_row.h"
#include "widgets/forms/formula_box.h"
#include "widgets/forms/sentences.h"
#include "widgets/look/theme.h"

#include <QCheckBox>
#include <QInputDialog>
#include <QMenu>

namespace sandtable {
namespace {

class FlagEditor final : public FieldEditor {
public:
    explicit FlagEditor(FieldRow& row)
        : FieldEditor(row)
    {
        keepKeys(*m_box, {Qt::Key_Space});
        connect(m_box, &QCheckBox::clicked, this, [this] {
            target().set(field(), state().value != Value(true), Gesture{});
            this->row().startOver();
        });
    }

    QWidget& input() const override { return *m_box; }

    void refresh() override
    {
        const Qt::CheckState agreed = state().value == Value(true) ? Qt::Checked : Qt::Unchecked;
        m_box->setCheckState(state().value ? agreed : Qt::PartiallyChecked);
        m_box->setTristate(!state().value);
        m_box->setText(state().value ? QString() : tr("mixed"));
    }

private:
    // A click anywhere on its line counts, as it would in a box of text.
    class WideBox final : public QCheckBox {
    protected:
        bool hitButton(const QPoint& at) const override { return rect().contains(at); }
    };

    QCheckBox* m_box = new WideBox;
};

class PartsEditor final : public FieldEditor {
public:
    explicit PartsEditor(FieldRow& row)
        : FieldEditor(row)
    {
        m_sentences->setContentsMargins({});
        connect(m_button, &QPushButton::clicked, this,
                [this] { target().editParts(field(), field().key, this->row().window()); });
    }

    QWidget& input() const override { return *m_button; }
    QWidget* below() const override { return m_sentences; }

    void refresh() override
    {
        const QString verb = state().sentences.isEmpty() ? tr("Add…") : tr("Edit…");
        m_button->setText(state().value ? verb : tr("mixed"));
        m_sentences->setText(asBullets(state().sentences));
        m_sentences->setVisible(!state().sentences.isEmpty());
        setFlag(*m_sentences, "wrong", row().hasProblem());
    }

    void arrive(std::string_view key) override
    {
        if (key != field().key)
            target().editParts(field(), key, row().window());
    }

private:
    QPushButton* m_button = makePlainButton("editParts", {});
    QLabel* m_sentences = makeWrappingLabel({}, "sentences", "sentences");
};

class LongTextEditor final : public FieldEditor {
public:
    explicit LongTextEditor(FieldRow& row)
        : FieldEditor(row)
        , m_box(new FormulaBox([this] { return holdsFormula(field()) ? target().wordsFor(field()) : QStringList(); }))
    {
        connect(m_box, &FormulaBox::typed, this, [this](const QString& text) { this->row().type(text.toStdString()); });
        connect(m_box, &FormulaBox::finished, &row, &FieldRow::startOver);
        if (!isCondition(field()))
            return;
        m_conditions = makeButton(makeAction(this,
                                             {"commonConditions", tr("Common Conditions…"),
                                              tr("Tick what must hold, in place of typing it (Down)")},
                                             [this] { offerConditions(); }),
                                  Qt::ToolButtonTextOnly);
        m_conditions->setProperty("role", "link");
        m_conditions->setFocusPolicy(Qt::NoFocus);
        connect(m_box, &FormulaBox::wentBelow, this, &LongTextEditor::offerConditions);
    }

    QWidget& input() const override { return *m_box; }
    QWidget* below() const override { return m_conditions; }
    QMenu* makeMenu() override { return m_box->createStandardContextMenu(); }

    void refresh() override
    {
        const QString shown = state().value ? toTyped(*state().value) : QString();
        m_box->showText(row().keepsTypedText() ? m_box->toPlainText() : shown,
                        state().value ? state().placeholder : tr("mixed"));
    }

    void arrive(std::string_view /*key*/) override
    {
        if (field().isFormula && !row().hasProblem())
            m_box->selectAll();
    }

private:
    void offerConditions()
    {
        auto* menu = new QMenu(&row());
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillConditionMenu(*menu, target().optionsFor(field()), m_box->toPlainText(), [this](const QString& formula) {
            target().set(field(), formula.toStdString(), Gesture{});
            row().startOver();
        });
        menu->popup(m_box->mapToGlobal(m_box->rect().bottomLeft()));
    }

    FormulaBox* m_box;
    QToolButton* m_conditions = nullptr;
};

} // namespace

FieldEditor::FieldEditor(FieldRow& row)
    : QObject(&row)
    , m_row(row)
{
}

const FieldInfo& FieldEditor::field() const
{
    return m_row.field();
}

FormTarget& FieldEditor::target() const
{
    return m_row.target();
}

const FieldState& FieldEditor::state() const
{
    return m_row.state();
}

Value FieldEditor::heldValue() const
{
    return state().value.value_or(field().initial);
}

std::optional<Catalog> FieldEditor::catalogFed() const
{
    // A terrain needs more than a name.
    return field().refers != Refers::Terrain ? catalogNamedAs(field().refers) : std::nullopt;
}

std::string FieldEditor::createEntry(Catalog catalog, const QString& suggestion, Gesture gesture)
{
    m_row.startOver();
    std::string name =
        QInputDialog::getText(&m_row, tr("New %1").arg(nounOf(catalog)), tr("Name:"), QLineEdit::Normal, suggestion)
            .trimmed()
            .toStdString();
    if (name.empty() || !target().whyEmpty().isEmpty())
        return {};
    if (const QString refusal = target().create(catalog, name, gesture); !refusal.isEmpty()) {
        m_row.abandon(gesture, refusal);
        return {};
    }
    return name;
}

bool holdsFormula(const FieldInfo& field)
{
    return field.isFormula || formulaKindOf(field.key) || field.key.ends_with("statFormulas");
}

bool isLongText(const FieldInfo& field)
{
    return formulaKindOf(field.key) || field.key == "description";
}

FieldEditor* makeEditor(FieldRow& row)
{
    const FieldInfo& field = row.field();
    if (holdsParts(field))
        return new PartsEditor(row);
    if (field.kind == FieldKind::Flag)
        return new FlagEditor(row);
    if (field.kind == FieldKind::Table)
        return makeTableEditor(row);
    return holdsFormula(field) || isLongText(field) ? new LongTextEditor(row) : makeLineEditor(row);
}

} // namespace sandtable
