#include "widgets/campaign/stage_form.h"

#include "core/base/lists.h"
#include "widgets/campaign/menu_button.h"
#include "widgets/common/controls.h"

#include <QGridLayout>
#include <QRegularExpressionValidator>

namespace sandtable {
namespace {

std::optional<int> numberIn(const QLineEdit& box)
{
    return box.text().isEmpty() ? std::nullopt : std::optional(box.text().toInt());
}

// What is being typed is left alone while it means the same.
void showNumber(QLineEdit& box, std::optional<int> number)
{
    if (numberIn(box) != number)
        box.setText(number ? QString::number(*number) : QString());
}

} // namespace

StageForm::StageForm(CampaignDocument& document, const CampaignOdds& odds)
    : m_document(document)
    , m_odds(odds)
    , m_title(makeLabel({}, "headline", "stageTitle"))
    , m_level(makeNumberBox("stageLevel", tr("Level"), limits::level,
                            [](CampaignStage& stage, std::optional<int> level) { stage.level = level; }))
    , m_levelStat(new ChoiceBox("levelStat", tr("The stat that a level sets")))
    , m_guests(makeMenuButton("stageGuests", tr("Guests"),
                              tr("Units of this encounter that fight beside the party, as they are written"),
                              [this](QMenu& menu) { fillGuestMenu(menu); }))
    , m_heal(makeNumberBox(
          "restHeals", tr("Healing"), 100,
          [](CampaignStage& stage, std::optional<int> percent) { stage.rest.healPercent = percent.value_or(0); }))
    , m_restores(makeRestBox("restRestores", tr("Restores resources"),
                             tr("Brings back what was spent, and the uses of abilities"), &Rest::restoresResources))
    , m_raises(makeRestBox("restRaises", tr("Raises the fallen"),
                           tr("They get up with 1 health, and then heal with the others"), &Rest::raisesFallen))
{
    m_title->setMinimumWidth(1);
    m_level->setToolTip(tr("The party's level from this encounter on. Leave it empty to keep the last one."));
    m_levelStat->setToolTip(tr("Which of the game's own stats a level sets"));
    m_heal->setToolTip(tr("The share of each member's whole health that comes back after this battle"));
    m_heal->setPlaceholderText("0");
    m_levelStat->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setVerticalSpacing(3);
    grid->setColumnStretch(1, 1);
    grid->addWidget(m_title, 0, 0, 1, 2);
    grid->addWidget(makeLabel(tr("Party's level"), "muted"), 1, 0);
    grid->addLayout(makeRow(nullptr, {QMargins(), 5}, {m_level, {}, m_guests}), 1, 1);
    grid->addWidget(m_levelStat, 2, 1);
    grid->addWidget(makeLabel(tr("Rest after it"), "muted"), 3, 0);
    grid->addLayout(makeRow(nullptr, {QMargins(), 5}, {m_heal, makeLabel(tr("% of health healed")), {}}), 3, 1);
    grid->addWidget(m_restores, 4, 1);
    grid->addWidget(m_raises, 5, 1);
    connect(m_levelStat, &QComboBox::activated, this, [this] {
        m_document.edit(tr("Choose the Level's Stat"),
                        [stat = m_levelStat->currentData().toString().toStdString()](Campaign& campaign) {
                            campaign.levelStat = stat;
                        });
    });
    connect(&document, &CampaignDocument::changed, this, &StageForm::refresh);
    connect(&odds, &CampaignOdds::changed, this, &StageForm::refresh);
    refresh();
}

void StageForm::setStage(std::optional<std::size_t> stage)
{
    m_stage = stage;
    m_typing = newGesture();
    refresh();
}

TextBox* StageForm::makeNumberBox(const char* name, const QString& label, int most, const NumberSetter& set)
{
    auto* box = new TextBox;
    box->setObjectName(name);
    box->setAccessibleName(label);
    box->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,4}"), box));
    box->setFixedWidth(box->fontMetrics().horizontalAdvance("00000") + 10);
    const auto store = [this, label, most, set](std::optional<int> number) {
        if (number)
            number = std::clamp(*number, 0, most);
        editStage(tr("Change %1").arg(label), [&](CampaignStage& stage) { set(stage, number); }, m_typing);
        refresh();
    };
    connect(box, &QLineEdit::textEdited, this, [box, store] { store(numberIn(*box)); });
    connect(box, &TextBox::stepped, this,
            [box, store](int by) { store(numberIn(*box).value_or(box->placeholderText().toInt()) + by); });
    connect(box, &QLineEdit::editingFinished, this, [this] { m_typing = newGesture(); });
    return box;
}

QCheckBox* StageForm::makeRestBox(const char* name, const QString& text, const QString& tip, bool Rest::* member)
{
    auto* box = new QCheckBox(text);
    box->setObjectName(name);
    box->setToolTip(tip);
    connect(box, &QCheckBox::clicked, this, [this, member](bool isOn) {
        editStage(tr("Change the Rest"), [&](CampaignStage& stage) { stage.rest.*member = isOn; });
    });
    return box;
}

void StageForm::editStage(const QString& stepName, const std::function<void(CampaignStage&)>& change, Gesture gesture)
{
    if (m_stage)
        m_document.edit(stepName, [&](Campaign& campaign) { change(campaign.stages[*m_stage]); }, gesture);
}

void StageForm::fillGuestMenu(QMenu& menu)
{
    const std::shared_ptr<const Encounter> encounter = m_odds.encounterOf(m_stage.value());
    const std::vector<std::string>& guests = m_document.campaign().stages[*m_stage].guests;
    std::vector<PartyMember> units = encounter ? partySideOf(*encounter) : std::vector<PartyMember>();
    for (const std::string& guest : guests)
        if (std::ranges::count(units, guest, &PartyMember::id) == 0)
            units.push_back({guest});
    menu.addAction(units.empty() ? tr("Nobody is on the party's side here") : tr("Beside the party, keep:"))
        ->setEnabled(false);
    for (const PartyMember& unit : units) {
        QAction* entry =
            menu.addAction(plainCaption(toQt(unit.name.empty() ? unit.id : unit.name)), this, [this, id = unit.id] {
                editStage(tr("Change the Guests"), [&](CampaignStage& stage) {
                    if (std::erase(stage.guests, id) == 0)
                        stage.guests.push_back(id);
                });
            });
        entry->setCheckable(true);
        entry->setChecked(isAmong(guests, unit.id));
    }
}

void StageForm::refresh()
{
    const Campaign& campaign = m_document.campaign();
    if (m_stage >= campaign.stages.size())
        m_stage.reset();
    setEnabled(m_stage.has_value());
    const CampaignStage stage = m_stage ? campaign.stages[*m_stage] : CampaignStage();
    const std::optional<int> level = m_stage ? campaign.levelAt(*m_stage) : std::nullopt;
    m_title->setText(m_stage ? tr("%1. %2").arg(*m_stage + 1).arg(m_odds.titleOf(*m_stage)) : tr("No encounter yet"));
    showNumber(*m_level, stage.level);
    m_level->setPlaceholderText(level ? QString::number(*level) : "–");
    showNumber(*m_heal, stage.rest.healPercent > 0 ? std::optional(stage.rest.healPercent) : std::nullopt);
    m_restores->setChecked(stage.rest.restoresResources);
    m_raises->setChecked(stage.rest.raisesFallen);
    // A rest can give back only what carries over.
    m_heal->setEnabled(campaign.carry.wounds);
    m_restores->setEnabled(campaign.carry.resources);
    m_raises->setEnabled(campaign.carry.fallen);
    m_guests->setText(stage.guests.empty() ? tr("Guests") : tr("Guests: %1").arg(stage.guests.size()));
    showLevelStat();
}

// It is offered only to a game that has stats of its own, and no usual one for the level.
void StageForm::showLevelStat()
{
    const Itinerary* itinerary = m_odds.itinerary();
    const ScenarioPtr scenario = m_stage && itinerary != nullptr ? itinerary->legs[*m_stage].scenario : nullptr;
    const QString chosen = toQt(m_document.campaign().levelStat);
    QStringList stats;
    for (const auto& [name, initial] : scenario ? extraStatsOf(scenario->source()) : ExtraStats())
        stats << toQt(name);
    const bool isUsual = chosen == toQt(usualLevelStat) && (stats.isEmpty() || stats.contains(chosen));
    m_levelStat->setVisible(!isUsual);
    if (m_levelStat->property("stats").toStringList() != stats) {
        m_levelStat->setProperty("stats", stats);
        m_levelStat->clear();
        for (const QString& stat : std::as_const(stats))
            m_levelStat->addItem(tr("sets %1").arg(stat), stat);
    }
    m_levelStat->setPlaceholderText(tr("which stat?"));
    if (const int index = m_levelStat->findData(chosen); index != m_levelStat->currentIndex())
        m_levelStat->setCurrentIndex(index);
}

} // namespace sandtable
