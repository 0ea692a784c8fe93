#include "widgets/lab/findings_view.h"

#include "core/lab/findings/chart_reading.h"
#include "widgets/common/controls.h"
#include "widgets/lab/arranged_layout.h"
#include "widgets/lab/findings_table.h"
#include "widgets/look/theme.h"

namespace sandtable {
namespace {

using ProposalButtons = std::function<QWidget*(const Proposal&)>;

constexpr int cardPadding = 10;
constexpr int narrowestMainCard = 250;
constexpr int narrowestCard = 350;
constexpr int narrowestChart = 360;
constexpr int rowsOfFoldedTable = 12;

QLabel* makeCardText(const QString& text, const char* role, const char* name)
{
    QLabel* label = makeWrappingLabel(text, role, name);
    label->setContentsMargins({});
    return label;
}

QLabel* makeLinkLabel(const Link& link, const LinkHandler& follow)
{
    QLabel* label = makeCardText({}, "", "findingLink");
    label->setTextFormat(Qt::RichText);
    label->setText(QString("<a href='battles' style='color:%1; text-decoration:none'>▸&nbsp;%2</a>")
                       .arg(themeColors().accent.name(), toQt(link.title).toHtmlEscaped()));
    label->setAccessibleName(toQt(link.title));
    label->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    label->setContextMenuPolicy(Qt::NoContextMenu);
    keepKeys(*label, {Qt::Key_Return, Qt::Key_Enter});
    QObject::connect(label, &QLabel::linkActivated, label, [link, follow] { follow(link); });
    return label;
}

// A chart and its table: side by side if there is room, and otherwise the chart above.
std::vector<QRect> pairedIn(const ArrangedLayout::Items& items, int width, const FindingsTable& table)
{
    constexpr int between = 14;
    const int tableWidth =
        std::max(table.comfortableWidth(), std::min(table.fullWidth(), width - between - narrowestChart));
    if (const int chartWidth = width - between - tableWidth; chartWidth >= narrowestChart)
        return {{0, 0, chartWidth, heightAt(*items[0], chartWidth)},
                {width - tableWidth, 0, tableWidth, heightAt(*items[1], tableWidth)}};
    const int chartHeight = heightAt(*items[0], width);
    return {{0, 0, width, chartHeight}, {0, chartHeight + 4, width, heightAt(*items[1], width)}};
}

QWidget* makeUnfoldButton(FindingsTable& table)
{
    auto* button = new QToolButton;
    button->setObjectName("showAllRows");
    button->setProperty("role", "link");
    const auto show = [button, &table](bool isWhole) {
        table.showRows(isWhole ? table.rowCount() : rowsOfFoldedTable);
        button->setText(isWhole ? tr("Show fewer rows") : tr("Show all %1 rows").arg(table.rowCount()));
    };
    QObject::connect(button, &QToolButton::clicked, &table,
                     [show, &table] { show(table.isRowHidden(rowsOfFoldedTable)); });
    show(false);
    return button;
}

class FindingCard final : public QFrame {
public:
    FindingCard(const Section& section, const LinkHandler& follow, const ProposalButtons& buttonsFor)
        : m_column(makeColumn(this, {QMargins(cardPadding, 8, cardPadding, 8), 4}))
        , m_hasCurve(section.chart && section.chart->kind == Chart::Kind::Curve)
    {
        setObjectName(section.isMainFinding ? "mainFinding" : "finding");
        setAccessibleName(toQt(section.title));
        setProperty("wrong", section.isWarning);
        QLabel* title = makeCardText(toQt(section.title), "headline", "findingTitle");
        title->setProperty("wrong", section.isWarning);
        m_column->addWidget(title);
        if (!section.note.empty())
            m_column->addWidget(
                makeCardText(toQt(section.note), section.isWarning || section.isMainFinding ? "" : "muted", ""));
        for (const Link& link : section.links)
            m_column->addWidget(makeLinkLabel(link, follow));
        if (section.proposal && buttonsFor)
            m_column->addWidget(buttonsFor(*section.proposal));
        addFigures(section, follow);
        m_column->addStretch(1);
    }

    int leastWidth() const
    {
        const int table = m_table != nullptr ? m_table->comfortableWidth() + 2 * cardPadding + 2 : 0;
        return table + (m_hasCurve ? narrowestChart * 3 / 2 : 0);
    }

    /// Keeps a long table from pushing the other cards out of sight.
    void foldTable()
    {
        if (m_table != nullptr && m_table->rowCount() > rowsOfFoldedTable * 3 / 2)
            m_column->insertWidget(m_column->count() - 1, makeUnfoldButton(*m_table), 0, Qt::AlignRight);
    }

private:
    void addFigures(const Section& section, const LinkHandler& follow)
    {
        QList<QWidget*> figures;
        if (section.chart && !drawnPointsOf(*section.chart).empty())
            figures << makeChartView(*section.chart, follow);
        if (section.table && !section.table->rows.empty())
            figures << (m_table = new FindingsTable(*section.table, follow));
        QLayout* holder = m_column;
        if (figures.size() == 2) {
            holder = new ArrangedLayout([table = m_table](const ArrangedLayout::Items& items, int width) {
                return items.size() == 2 ? pairedIn(items, width, *table) : std::vector<QRect>();
            });
            m_column->addLayout(holder);
        }
        for (QWidget* figure : figures) {
            figure->setAccessibleName(toQt(section.title));
            holder->addWidget(figure);
        }
    }

    QBoxLayout* m_column;
    /// A curve is what its study is for, and gets room beside its table.
    bool m_hasCurve;
    FindingsTable* m_table = nullptr;
};

std::vector<QRect> flowedCards(const ArrangedLayout::Items& items, int width)
{
    std::vector<int> leastWidths;
    leastWidths.reserve(static_cast<std::size_t>(items.size()));
    for (const QLayoutItem* item : items)
        leastWidths.push_back(static_cast<const FindingCard*>(item->widget())->leastWidth());
    return inFlowingColumns(items, leastWidths, width, narrowestCard);
}

} // namespace

QWidget* makeFindingsView(const Findings& findings, const LinkHandler& follow, const ProposalButtons& buttonsFor)
{
    auto* page = new QWidget;
    page->setObjectName("findings");
    auto* opening = new ArrangedLayout(
        [](const ArrangedLayout::Items& items, int width) { return inEvenRows(items, width, narrowestMainCard); });
    auto* rest = new ArrangedLayout(flowedCards);
    makeColumn(page, {QMargins(8, 4, 6, 8), cardGap}, {opening, rest, {}});
    for (const bool isMain : {true, false}) {
        for (const Section& section : findings) {
            if (section.isMainFinding != isMain)
                continue;
            auto* card = new FindingCard(section, follow, buttonsFor);
            if (&section != &findings.front())
                card->foldTable();
            (isMain ? opening : rest)->addWidget(card);
        }
    }
    return page;
}

} // namespace sandtable
