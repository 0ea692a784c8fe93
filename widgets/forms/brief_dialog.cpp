#include "widgets/forms/brief_dialog.h"

#include "core/base/lists.h"
#include "core/editing/brief_edits.h"
#include "core/lab/findings/measure_findings.h"
#include "core/model/limits.h"
#include "core/wording/capitals.h"
#include "core/wording/measure_text.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/forms/measure_box.h"
#include "widgets/look/theme.h"

#include <QScrollArea>
#include <QScrollBar>

namespace sandtable {
namespace {

bool playsInRealTime(const Encounter& encounter)
{
    return resolve(encounter).rules.clock == ClockKind::RealTime;
}

} // namespace

QStringList sentencesOfBrief(const Encounter& encounter)
{
    const bool isRealTime = playsInRealTime(encounter);
    return toQtList(collected(writtenCriteria(encounter),
                              [&](const Criterion& line) { return capitalised(toText(line, isRealTime)); }));
}

QIcon markOf(const Ruling& ruling)
{
    if (!ruling.isKnown())
        return {};
    return ruling.isMet() ? themedIcon("check", &ThemeColors::good) : themedIcon("cross", &ThemeColors::bad);
}

class BriefDialog::Line : public QWidget {
public:
    Line(BriefDialog& dialog, const Criterion& criterion)
        : m_isRealTime(dialog.m_isRealTime)
    {
        setObjectName("briefLine");
        m_player->addItem(tr("the party"));
        m_player->setItemData(0, tr("Played by whoever is picked, or else as the file says"), Qt::ToolTipRole);
        for (const AiProfile player : ladder)
            m_player->addItem(playerName(player));
        if (criterion.player)
            m_player->setCurrentText(playerName(criterion.player));
        m_measure->setMeasure(criterion.measure);
        QBoxLayout* row = makeRow(this, {QMargins(), 6}, {m_player, m_measure});
        addBound(*row, m_least, tr("at least"), "briefLeast", criterion.least);
        addBound(*row, m_most, tr("at most"), "briefMost", criterion.most);
        m_mark->setFixedWidth(16);
        m_found->setMinimumWidth(fontMetrics().horizontalAdvance(tr("now 100.0 rounds")));
        const auto remove = [this, &dialog] {
            std::erase(dialog.m_lines, this);
            hide();
            deleteLater();
            dialog.refresh();
        };
        row->addWidget(m_mark);
        row->addWidget(m_found, 1);
        row->addWidget(
            makeButton(makeAction(this, {"removeBriefLine", tr("Remove"), tr("Remove this line"), "delete"}, remove)));
        for (QComboBox* box : QList<QComboBox*>{m_player, m_measure})
            connect(box, &QComboBox::currentIndexChanged, &dialog, &BriefDialog::refresh);
        for (const Bound* bound : {&m_least, &m_most})
            connect(bound->box, &QLineEdit::textChanged, &dialog, &BriefDialog::refresh);
        setFocusProxy(m_least.box);
    }

    Criterion criterion() const
    {
        const int player = m_player->currentIndex();
        return {m_measure->measure(),
                player > 0 ? std::optional(ladder[static_cast<std::size_t>(player - 1)]) : std::nullopt,
                valueOf(m_least), valueOf(m_most)};
    }

    bool isBlank() const { return m_least.isBlank() && m_most.isBlank(); }

    /// Empty if there is none.
    QString fault() const
    {
        if (isWrong(m_least) || isWrong(m_most))
            return tr("Type a number from 0 to %L1, or nothing for no limit.").arg(greatest(), 0, 'f', 0);
        return !isBlank() && faultIn(criterion()) ? tr("The least is more than the most.") : QString();
    }

    void showRuling(const Ruling& ruling)
    {
        const Readout readout{m_measure->measure(), m_isRealTime};
        for (const Bound* bound : {&m_least, &m_most}) {
            bound->unit->setText(isShare(readout.measure) ? "%" : toQt(readout.unitOfChange()));
            setFlag(*bound->box, "wrong", isWrong(*bound));
        }
        m_mark->setPixmap((isBlank() || !fault().isEmpty() ? QIcon() : markOf(ruling)).pixmap(14));
        m_found->setText(ruling.isKnown() ? tr("now %1").arg(toQt(readout.meanText(ruling.estimate)))
                                          : tr("not yet known"));
    }

private:
    struct Bound {
        QLineEdit* box = new QLineEdit;
        QLabel* unit = makeLabel({}, "muted");

        bool isBlank() const { return box->text().trimmed().isEmpty(); }
    };

    static const FieldInfo& boundField() { return criterionShape().members.back(); }
    double greatest() const { return isShare(m_measure->measure()) ? 100 : boundField().max; }
    bool isWrong(const Bound& bound) const { return !bound.isBlank() && !valueOf(bound); }

    std::optional<double> valueOf(const Bound& bound) const
    {
        const std::optional<Value> typed = fromTyped(boundField(), bound.box->text().remove('%'));
        const double value = typed ? std::get<double>(*typed) : -1;
        return value >= 0 && value <= greatest() ? std::optional(value / writtenScaleOf(m_measure->measure()))
                                                 : std::nullopt;
    }

    void addBound(QBoxLayout& row, const Bound& bound, const QString& label, const char* name,
                  std::optional<double> value)
    {
        bound.box->setObjectName(name);
        bound.box->setAccessibleName(label);
        bound.box->setPlaceholderText(tr("any"));
        bound.box->setAlignment(Qt::AlignRight);
        bound.box->setFixedWidth(fontMetrics().horizontalAdvance("0000000"));
        if (value)
            bound.box->setText(toTyped(boundAsWritten(m_measure->measure(), *value)));
        bound.unit->setFixedWidth(fontMetrics().horizontalAdvance(m_isRealTime ? tr("seconds ") : tr("rounds ")));
        for (QWidget* part : QList<QWidget*>{makeLabel(label), bound.box, bound.unit})
            row.addWidget(part);
    }

    bool m_isRealTime;
    QComboBox* m_player = new ChoiceBox("briefPlayer", tr("Player"));
    MeasureBox* m_measure = new MeasureBox("briefMeasure");
    Bound m_least;
    Bound m_most;
    QLabel* m_mark = new QLabel;
    QLabel* m_found = makeLabel({}, "muted", "briefFound");
};

BriefDialog::BriefDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent)
    , m_workspace(workspace)
    , m_isRealTime(playsInRealTime(workspace.document.encounter()))
    , m_column(makeColumn(nullptr, {QMargins(), 4}))
    , m_fault(makeLabel({}, "fault", "briefFault"))
    , m_add(makePlainButton("addBriefLine", tr("&Add a Line")))
{
    setObjectName("briefDialog");
    setWindowTitle(tr("Brief"));
    auto* list = new QWidget;
    makeColumn(list, {QMargins(0, 2, 4, 2), 0}, {m_column, {}});
    auto* scroller = new QScrollArea;
    scroller->setWidget(list);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QDialogButtonBox* buttons = makeDialogButtons(*this, tr("OK"));
    m_accept = buttons->button(QDialogButtonBox::Ok);
    QLabel* help =
        makeWrappingLabel(tr("How should this encounter play? Each line is an average over many battles. The "
                             "corner and Check say whether all are met, and Tune and Design can aim at them."),
                          "muted");
    makeColumn(this, {}, {help, {scroller, 1}, m_fault, makeRow(nullptr, {}, {m_add, {}, buttons})});

    const std::vector<Criterion> written = writtenCriteria(workspace.document.encounter());
    for (const Criterion& criterion : written.empty() ? std::vector<Criterion>(1) : written)
        addLine(criterion);
    m_lines.front()->setFocus();
    connect(m_add, &QPushButton::clicked, this, [this] {
        addLine({})->setFocus();
        refresh();
    });
    QScrollBar* bar = scroller->verticalScrollBar();
    connect(bar, &QScrollBar::rangeChanged, this, [this, bar] {
        if (!m_lines.empty() && m_lines.back()->isBlank())
            bar->setValue(bar->maximum());
    });
    connect(&workspace.odds, &OddsLadder::changed, this, &BriefDialog::refresh);
    refresh();
    ensurePolished();
    constexpr int linesInView = 7;
    const QSize line = m_lines.front()->sizeHint();
    scroller->setMinimumSize(line.width() + bar->sizeHint().width() + 4, linesInView * (line.height() + 4));
}

BriefDialog::Line* BriefDialog::addLine(const Criterion& criterion)
{
    Line* line = m_lines.emplace_back(new Line(*this, criterion));
    m_column->addWidget(line);
    return line;
}

void BriefDialog::refresh()
{
    QString fault;
    for (std::size_t index = 0; index < m_lines.size(); ++index) {
        Line& line = *m_lines[index];
        line.showRuling(m_workspace.odds.rulingOn(line.criterion()));
        if (fault.isEmpty() && !line.fault().isEmpty())
            fault = tr("Line %1: %2").arg(index + 1).arg(line.fault());
    }
    m_fault->setText(fault);
    m_accept->setEnabled(fault.isEmpty());
    m_add->setEnabled(m_lines.size() < limits::parts);
}

void BriefDialog::accept()
{
    std::vector<Criterion> criteria;
    for (const Line* line : m_lines)
        if (!line->isBlank())
            criteria.push_back(line->criterion());
    m_workspace.document.edit(tr("Change the Brief"), [&](Encounter& edited) { setBrief(edited, criteria); });
    QDialog::accept();
}

} // namespace sandtable
