#include "widgets/campaign/stage_list.h"

#include "core/base/percent.h"
#include "core/files/encounters/file_links.h"
#include "core/lab/findings/campaign_findings.h"
#include "widgets/campaign/menu_button.h"
#include "widgets/common/controls.h"
#include "widgets/look/theme.h"

#include <QCollator>
#include <QDropEvent>
#include <QHeaderView>
#include <QMenu>
#include <QTreeWidget>

namespace sandtable {
namespace {

enum StageColumn : std::uint8_t { TitleColumn, LevelColumn, RestColumn, WinsColumn };

QString shortRestText(const Rest& rest)
{
    if (rest == Rest())
        return {};
    if (rest == Rest{100, true, true})
        return StageList::tr("full");
    return rest.healPercent > 0 ? StageList::tr("%1%").arg(rest.healPercent) : StageList::tr("short");
}

} // namespace

// A drop only reports the place, since the rows follow the document.
class StageList::Rows final : public QTreeWidget {
public:
    explicit Rows(std::function<void(std::size_t)> onDrop)
        : m_onDrop(std::move(onDrop))
    {
        setObjectName("stageRows");
        setAccessibleName(StageList::tr("Encounters, in order"));
        setHeaderLabels(
            {StageList::tr("Encounter"), StageList::tr("Level"), StageList::tr("Rest"), StageList::tr("Wins")});
        setRootIsDecorated(false);
        setUniformRowHeights(true);
        setAllColumnsShowFocus(true);
        setDragDropMode(InternalMove);
        setContextMenuPolicy(Qt::ActionsContextMenu);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setMinimumHeight(9 * fontMetrics().height());
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        header()->setStretchLastSection(false);
        header()->setSectionsMovable(false);
        header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        header()->setSectionResizeMode(TitleColumn, QHeaderView::Stretch);
        headerItem()->setTextAlignment(WinsColumn, Qt::AlignRight | Qt::AlignVCenter);
    }

protected:
    void dropEvent(QDropEvent* event) override
    {
        const QModelIndex over = indexAt(event->position().toPoint());
        const int gap =
            over.isValid() ? over.row() + (dropIndicatorPosition() == BelowItem ? 1 : 0) : topLevelItemCount();
        event->setDropAction(Qt::IgnoreAction);
        m_onDrop(static_cast<std::size_t>(gap > currentIndex().row() ? gap - 1 : gap));
        setState(NoState);
        viewport()->update();
    }

private:
    std::function<void(std::size_t)> m_onDrop;
};

StageList::StageList(CampaignDocument& document, CampaignOdds& odds, const ProjectFiles& files)
    : m_document(document)
    , m_odds(odds)
    , m_files(files)
    , m_rows(new Rows([this](std::size_t place) { moveCurrentTo(place); }))
    , m_open(addNewAction(m_rows, {"openStage", tr("Open"), tr("Open this encounter"), "open", Qt::Key_Return},
                          [this] { emit openRequested(m_odds.pathOf(current().value())); }))
    , m_earlier(addNewAction(m_rows,
                             {"stageEarlier", tr("Move Up"), tr("Play it earlier"), "move-up", Qt::ALT | Qt::Key_Up},
                             [this] { moveCurrentTo(current().value() - 1); }))
    , m_later(addNewAction(m_rows,
                           {"stageLater", tr("Move Down"), tr("Play it later"), "move-down", Qt::ALT | Qt::Key_Down},
                           [this] { moveCurrentTo(current().value() + 1); }))
    , m_remove(addNewAction(
          m_rows,
          {"removeStage", tr("Remove"), tr("Take it out of the campaign; its file stays"), "delete", Qt::Key_Delete},
          [this] { removeCurrent(); }))
{
    for (QAction* action : m_rows->actions())
        action->setShortcutContext(Qt::WidgetShortcut);
    QToolButton* adder =
        makeMenuButton("addStage", tr("Add"), tr("Add one of the project's encounters, or all of them"),
                       [this](QMenu& menu) { fillAddMenu(menu); });
    makeColumn(this, {QMargins(), 3},
               {makeRow(nullptr, {QMargins(), 2},
                        {makeLabel(tr("Encounters"), "section"),
                         {},
                         adder,
                         makeButton(m_earlier),
                         makeButton(m_later),
                         makeButton(m_remove)}),
                {m_rows, 1}});
    setFocusProxy(m_rows);
    connect(m_rows, &QTreeWidget::itemDoubleClicked, m_open, &QAction::trigger);
    connect(m_rows, &QTreeWidget::currentItemChanged, this, [this] {
        enableActions();
        emit currentChanged();
    });
    connect(&odds, &CampaignOdds::changed, this, &StageList::refresh);
    refresh();
}

std::optional<std::size_t> StageList::current() const
{
    const int row = m_rows->indexOfTopLevelItem(m_rows->currentItem());
    return row >= 0 && row < std::ssize(m_document.campaign().stages) ? std::optional(static_cast<std::size_t>(row))
                                                                      : std::nullopt;
}

void StageList::setCurrent(std::size_t stage)
{
    m_rows->setCurrentItem(m_rows->topLevelItem(static_cast<int>(stage)));
}

QStringList StageList::unusedPaths() const
{
    QSet<QString> used;
    for (std::size_t stage = 0; stage < m_document.campaign().stages.size(); ++stage)
        used << m_odds.pathOf(stage);
    QStringList paths;
    for (const ProjectFile& file : m_files.files())
        if (file.kind == ProjectFile::Kind::Encounter && !used.contains(file.path))
            paths << file.path;
    // The C locale cannot sort numbers by their value.
    QCollator order{QLocale(QLocale::English)};
    order.setNumericMode(true);
    std::ranges::sort(paths, [&](const QString& one, const QString& other) { return order.compare(one, other) < 0; });
    return paths;
}

void StageList::add(const QStringList& paths)
{
    const std::size_t first = m_document.campaign().stages.size();
    m_document.edit(paths.size() == 1 ? tr("Add an Encounter") : tr("Add Encounters"), [&](Campaign& campaign) {
        for (const QString& path : paths)
            if (campaign.stages.size() < limits::campaignStages)
                campaign.stages.push_back({linkTo(path.toStdString(), m_document.path().toStdString())});
    });
    if (first < m_document.campaign().stages.size())
        setCurrent(first);
    m_rows->setFocus();
}

void StageList::fillAddMenu(QMenu& menu)
{
    const QStringList unused = unusedPaths();
    menu.addAction(tr("All That Are Not In Yet"), this, [this, unused] { add(unused); })->setEnabled(!unused.isEmpty());
    menu.addSeparator();
    for (const ProjectFile& file : m_files.files())
        if (file.kind == ProjectFile::Kind::Encounter)
            menu.addAction(plainCaption(unused.contains(file.path) ? file.title : tr("%1, again").arg(file.title)),
                           this, [this, path = file.path] { add({path}); });
}

void StageList::moveCurrentTo(std::size_t place)
{
    const std::optional<std::size_t> from = current();
    if (!from || place >= m_document.campaign().stages.size())
        return;
    m_document.edit(tr("Move an Encounter"), [&](Campaign& campaign) {
        const CampaignStage moved = campaign.stages[*from];
        campaign.stages.erase(campaign.stages.begin() + static_cast<std::ptrdiff_t>(*from));
        campaign.stages.insert(campaign.stages.begin() + static_cast<std::ptrdiff_t>(place), moved);
    });
    setCurrent(place);
}

void StageList::removeCurrent()
{
    m_document.edit(tr("Remove an Encounter"), [stage = current().value()](Campaign& campaign) {
        campaign.stages.erase(campaign.stages.begin() + static_cast<std::ptrdiff_t>(stage));
    });
}

void StageList::refresh()
{
    const std::size_t count = m_document.campaign().stages.size();
    while (std::cmp_greater(m_rows->topLevelItemCount(), count))
        delete m_rows->takeTopLevelItem(m_rows->topLevelItemCount() - 1);
    while (std::cmp_less(m_rows->topLevelItemCount(), count)) {
        auto* row = new QTreeWidgetItem(m_rows);
        row->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsDragEnabled);
        row->setTextAlignment(WinsColumn, Qt::AlignRight | Qt::AlignVCenter);
    }
    for (std::size_t stage = 0; stage < count; ++stage)
        fillRow(stage);
    if (count > 0 && !current())
        setCurrent(0);
    enableActions();
}

void StageList::fillRow(std::size_t stage)
{
    const Campaign& campaign = m_document.campaign();
    QTreeWidgetItem& row = *m_rows->topLevelItem(static_cast<int>(stage));
    row.setText(TitleColumn, tr("%1. %2").arg(stage + 1).arg(m_odds.titleOf(stage)));
    row.setToolTip(
        TitleColumn,
        plainTooltip(
            tr("%1\nDouble-click to open it, or drag it to another place.").arg(toQt(campaign.stages[stage].file))));
    const std::optional<int> level = campaign.levelAt(stage);
    row.setText(LevelColumn, level ? QString::number(*level) : QString());
    row.setText(RestColumn, shortRestText(campaign.stages[stage].rest));
    row.setToolTip(RestColumn, toQt(restText(campaign.stages[stage].rest)));

    const Curve* curve = m_odds.curveOf(m_odds.pick());
    const std::optional<Rate> odds = curve != nullptr ? curve->stages[stage].odds() : std::nullopt;
    const bool isBroken = m_odds.itinerary() != nullptr && !m_odds.itinerary()->legs[stage].scenario;
    const bool isSpike = curve != nullptr && std::ranges::count(spikesOf(*curve), stage, &Spike::stage) > 0;
    row.setText(WinsColumn, odds ? toQt(percentText(odds->rate, 0)) : "–");
    row.setIcon(WinsColumn,
                isBroken || isSpike ? themedIcon(isBroken ? "error" : "warning", &ThemeColors::bad) : QIcon());
}

void StageList::enableActions()
{
    const std::optional<std::size_t> stage = current();
    m_open->setEnabled(stage.has_value());
    m_remove->setEnabled(stage.has_value());
    m_earlier->setEnabled(stage && *stage > 0);
    m_later->setEnabled(stage && *stage + 1 < m_document.campaign().stages.size());
}

} // namespace sandtable
