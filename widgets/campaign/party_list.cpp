#include "widgets/campaign/party_list.h"

#include "core/editing/unit_edits.h"
#include "core/model/owner.h"
#include "widgets/campaign/menu_button.h"
#include "widgets/common/controls.h"

#include <QFileInfo>

namespace sandtable {
namespace {

QString nameOfMember(const PartyMember& member)
{
    return toQt(member.name.empty() ? member.id : member.name);
}

} // namespace

PartyList::PartyList(CampaignDocument& document, const CampaignOdds& odds)
    : m_document(document)
    , m_odds(odds)
    , m_hint(
          makeLabel(tr("Each encounter plays its own party. Units with the same id carry over."), "muted", "partyHint"))
    , m_take(makePlainButton("takeParty", tr("Use the First Encounter's Party"),
                             tr("Its units then fight every battle, in the places of each encounter's own")))
    , m_remove(addNewAction(
          m_members, {"removeMember", tr("Remove"), tr("Take this member out of the party"), "delete", Qt::Key_Delete},
          [this] {
              m_document.edit(tr("Remove a Member"), [row = m_members->currentRow()](Campaign& campaign) {
                  campaign.party.erase(campaign.party.begin() + row);
              });
          }))
{
    m_members->setObjectName("partyMembers");
    m_members->setAccessibleName(tr("The party"));
    m_members->setFlow(QListView::LeftToRight);
    m_members->setWrapping(true);
    m_members->setResizeMode(QListView::Adjust);
    m_members->setSpacing(2);
    m_members->setIconSize({32, 32});
    m_members->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_members->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_members->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_hint->setWordWrap(true);
    m_remove->setShortcutContext(Qt::WidgetShortcut);
    QToolButton* adder = makeMenuButton("addMember", tr("Add"), tr("Add a member of one of the unit types"),
                                        [this](QMenu& menu) { fillAddMenu(menu); });
    makeColumn(this, {QMargins(), 3},
               {makeRow(nullptr, {QMargins(), 2}, {makeLabel(tr("Party"), "section"), {}, adder, makeButton(m_remove)}),
                m_members,
                m_hint,
                {m_take, 0, Qt::AlignLeft}});
    connect(m_take, &QPushButton::clicked, this, &PartyList::takeFromFirstEncounter);
    connect(m_members, &QListWidget::currentRowChanged, this, &PartyList::refresh, Qt::QueuedConnection);
    connect(m_members, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        // Four bytes for each letter would still fit in a file.
        constexpr int mostLetters = 50;
        const auto row = static_cast<std::size_t>(m_members->row(item));
        const std::string name = item->text().trimmed().left(mostLetters).toStdString();
        m_document.edit(tr("Rename a Member"), [&](Campaign& campaign) { campaign.party[row].name = name; });
        // The row may hold what was typed and not what was taken of it.
        m_shown.clear();
        refresh();
    });
    connect(&odds, &CampaignOdds::changed, this, &PartyList::refresh);
    refresh();
}

void PartyList::resizeEvent(QResizeEvent* event)
{
    QWidget::resizeEvent(event);
    fitMembers();
}

QIcon PartyList::iconOf(const PartyMember& member)
{
    const Itinerary* itinerary = m_odds.itinerary();
    for (const Leg& leg : itinerary != nullptr ? std::span(itinerary->legs) : std::span<const Leg>()) {
        const auto place = std::ranges::find(leg.places, member.id, &PartyPlace::member);
        if (!leg.scenario || place == leg.places.end())
            continue;
        m_sprites.setFolder(QFileInfo(toQt(leg.path)).path());
        return spriteIcon(
            m_sprites.artOf(leg.scenario->unit(leg.scenario->findUnit(place->unit).value()).spec).standing);
    }
    return {};
}

void PartyList::takeFromFirstEncounter()
{
    const std::shared_ptr<const Encounter> first = m_odds.encounterOf(0);
    std::vector<PartyMember> party = first ? partyIn(*first) : std::vector<PartyMember>();
    party.resize(std::min(party.size(), limits::partyMembers));
    if (party.empty())
        emit m_document.noticed(tr("The first encounter has no units on the party's side."));
    else
        m_document.edit(tr("Take the Party"), [&](Campaign& campaign) { campaign.party = party; });
}

void PartyList::fillAddMenu(QMenu& menu)
{
    const Campaign& campaign = m_document.campaign();
    menu.addAction(tr("Use the First Encounter's Party"), this, &PartyList::takeFromFirstEncounter)
        ->setEnabled(!campaign.stages.empty());
    menu.addSeparator();
    std::map<std::string, QIcon> types;
    for (std::size_t stage = 0; stage < campaign.stages.size(); ++stage) {
        const std::shared_ptr<const Encounter> encounter = m_odds.encounterOf(stage);
        m_sprites.setFolder(QFileInfo(m_odds.pathOf(stage)).path());
        for (const Owner& type : encounter ? typesIn(*encounter) : std::vector<Owner>())
            if (!types.contains(type.name))
                types[type.name] =
                    spriteIcon(m_sprites.artOf(resolve(*encounter, {type.name, type.name, {}})).standing);
    }
    for (const auto& [type, icon] : types)
        menu.addAction(icon, plainCaption(toQt(type)), this, [this, name = type] { add(name); })
            ->setEnabled(campaign.party.size() < limits::partyMembers);
    if (types.empty())
        menu.addAction(tr("Unit types show here once an encounter has some"))->setEnabled(false);
}

void PartyList::add(const std::string& type)
{
    m_document.edit(tr("Add a Member"), [&](Campaign& campaign) {
        const std::string stem = unitOfType(type, {}, {}).id;
        std::string id = stem;
        for (int number = 2; std::ranges::count(campaign.party, id, &PartyMember::id) > 0; ++number)
            id = stem + '-' + std::to_string(number);
        campaign.party.push_back({id, type});
    });
    m_members->setCurrentRow(m_members->count() - 1);
}

void PartyList::refresh()
{
    const std::vector<PartyMember>& party = m_document.campaign().party;
    const bool isNewlyOpened =
        std::exchange(m_shownIn, m_odds.itinerary()) != m_odds.itinerary() && m_shownIn != nullptr;
    if (party != m_shown || isNewlyOpened) {
        const QSignalBlocker blocker(m_members);
        while (m_members->count() > std::ssize(party))
            delete m_members->takeItem(m_members->count() - 1);
        for (int row = 0; const PartyMember& member : party) {
            QListWidgetItem* item = row < m_members->count() ? m_members->item(row) : new QListWidgetItem(m_members);
            item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable);
            item->setText(nameOfMember(member));
            item->setIcon(iconOf(member));
            item->setToolTip(plainTooltip(
                tr("%1\nDouble-click to rename.").arg(toQt(member.type.empty() ? member.id : member.type))));
            ++row;
        }
        m_shown = party;
        fitMembers();
    }
    m_members->setVisible(!party.empty());
    m_hint->setVisible(party.empty());
    m_take->setVisible(party.empty());
    m_take->setEnabled(!m_document.campaign().stages.empty());
    m_remove->setEnabled(m_members->currentRow() >= 0);
}

// Up to three rows, and then it scrolls.
void PartyList::fitMembers()
{
    const int row = m_members->iconSize().height() + 2 * m_members->spacing() + 2;
    int rows = 1;
    for (int place = 0, used = 0; place < m_members->count(); ++place) {
        const int wide =
            m_members->sizeHintForIndex(m_members->model()->index(place, 0)).width() + 2 * m_members->spacing();
        used += wide;
        if (used > width() - 14 && place > 0) {
            ++rows;
            used = wide;
        }
    }
    m_members->setFixedHeight(std::min(rows, 3) * row + 2);
}

} // namespace sandtable
