#include "widgets/lab/design_rows.h"

#include "core/model/limits.h"
#include "widgets/common/arithmetic.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/lab/dial_list.h"

#include <QCoreApplication>

namespace sandtable {
namespace {

// Words, and what they stand for.
using Offers = std::vector<std::pair<QString, std::string>>;

class RowOfBoxes : public FreedomRow {
    Q_DECLARE_TR_FUNCTIONS(sandtable::FreedomRow)

protected:
    RowOfBoxes(const Workspace& workspace, int likeIt)
        : m_workspace(workspace)
        , m_likeIt(likeIt)
    {
    }

    QComboBox* addChoice(const QString& before, const char* name, const QString& accessibleName)
    {
        auto* box = new ChoiceBox(name, accessibleName);
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        box->setMaximumWidth(240);
        m_row->addWidget(makeLabel(before, "muted"));
        m_row->addWidget(box);
        return box;
    }

    QComboBox* addPlaces(const QString& before, const char* name)
    {
        QComboBox* box = addChoice(before, name, tr("Tiles"));
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->setMinimumContentsLength(16);
        box->setToolTip(tr("A zone, or a rectangle such as 3,4:6,9. Join several with +.\n"
                           "A region that is selected on the map is offered here too."));
        return box;
    }

    void addRange(const QString& before, int most)
    {
        m_least = new Summing<QSpinBox>;
        m_most = new Summing<QSpinBox>;
        for (const auto& [box, word] : {std::pair(m_least, before), {m_most, tr("to")}}) {
            box->setObjectName(box == m_least ? "freeFrom" : "freeTo");
            box->setAccessibleName(word);
            box->setRange(0, most);
            m_row->addWidget(makeLabel(word, "muted"));
            m_row->addWidget(box);
        }
    }

    void suggestRange(int present, int reach)
    {
        m_least->setValue(present - reach);
        m_most->setValue(present + reach);
    }

    std::string range() const
    {
        m_least->interpretText();
        m_most->interpretText();
        return std::to_string(m_least->value()) + ':' + std::to_string(m_most->value());
    }

    // It keeps what is chosen or typed.
    static void offer(QComboBox& box, const Offers& offers, int first = 0)
    {
        const QString chosen = box.currentText();
        const bool isNew = box.count() == 0 && chosen.isEmpty();
        QSignalBlocker blocker(box);
        box.clear();
        for (const auto& [words, value] : offers)
            box.addItem(words, toQt(value));
        box.setCurrentIndex(-1);
        if (isNew)
            blocker.unblock();
        box.setCurrentIndex(isNew ? std::min(first, box.count() - 1) : std::max(0, box.findText(chosen)));
        if (box.isEditable() && !isNew)
            box.setEditText(chosen);
    }

    static std::string valueOf(const QComboBox& box)
    {
        const int place = box.findText(box.currentText());
        return (place >= 0 ? box.itemData(place).toString() : box.currentText()).toStdString();
    }

    static void addName(Offers& offers, const std::string& name)
    {
        if (std::ranges::count(offers, name, &Offers::value_type::second) == 0)
            offers.emplace_back(toQt(name), name);
    }

    Offers withPlaces(Offers offers, const Scenario& scenario) const
    {
        if (const std::optional<Region>& region = m_workspace.editor.region())
            addName(offers, toText(region->first) + ':' + toText(region->last));
        for (const Zone& zone : scenario.plot().zones)
            addName(offers, zone.spec.name);
        return offers;
    }

    template <typename Freedom>
    static Result<void> addOrExplain(std::vector<Freedom>& list, const Result<Freedom>& freedom, const QString& subject)
    {
        if (!freedom)
            return failure(subject.toStdString() + ": " + freedom.error().message);
        list.push_back(*freedom);
        return {};
    }

    const Scenario* scenario() const { return m_workspace.document.scenario().get(); }
    int likeIt() const { return m_likeIt; }
    QBoxLayout& row() const { return *m_row; }

private:
    const Workspace& m_workspace;
    int m_likeIt;
    QBoxLayout* m_row = makeRow(this, {QMargins(), 5});
    QSpinBox* m_least = nullptr;
    QSpinBox* m_most = nullptr;
};

class SideRow final : public RowOfBoxes {
public:
    SideRow(const Workspace& workspace, int likeIt)
        : RowOfBoxes(workspace, likeIt)
    {
    }

    Result<void> addTo(Freedoms& freedoms, const Scenario& scenario) const override
    {
        return addOrExplain(freedoms.sides, freeSide(scenario, valueOf(*m_side), valueOf(*m_places)),
                            tr("Where a side stands"));
    }

    void offerChoices(const Scenario& scenario) override
    {
        Offers sides;
        for (const UnitId unit : scenario.rivalsOf(scenario.party()))
            addName(sides, scenario.unit(unit).spec.side);
        addName(sides, scenario.sideName(scenario.party()));
        offer(*m_side, sides, likeIt());
        offer(*m_places, withPlaces({{tr("the whole map"), ""}}, scenario));
    }

private:
    QComboBox* m_side = addChoice(tr("Move"), "freeSide", tr("Side"));
    QComboBox* m_places = addPlaces(tr("within"), "freeSidePlaces");
};

class CountRow final : public RowOfBoxes {
public:
    CountRow(const Workspace& workspace, int likeIt)
        : RowOfBoxes(workspace, likeIt)
    {
        addRange(tr("from"), limits::units);
        connect(m_type, &QComboBox::currentIndexChanged, this, [this] {
            if (scenario() != nullptr)
                suggestRange(static_cast<int>(unitsCountedAs(*scenario(), valueOf(*m_type)).size()), 2);
        });
    }

    Result<void> addTo(Freedoms& freedoms, const Scenario& scenario) const override
    {
        return addOrExplain(freedoms.counts, freeCount(scenario, valueOf(*m_type), range()), tr("How many"));
    }

    void offerChoices(const Scenario& scenario) override
    {
        // The foes' types first, and of those the commonest.
        std::vector<std::pair<int, std::string>> ranked;
        for (const Owner& type : typesIn(scenario.source())) {
            const auto isOfIt = [&](UnitId unit) { return scenario.unit(unit).spec.type == type.name; };
            ranked.emplace_back(-std::ranges::count_if(scenario.rivalsOf(scenario.party()), isOfIt), type.name);
        }
        std::ranges::sort(ranked);
        Offers types;
        for (const auto& entry : ranked)
            addName(types, entry.second);
        offer(*m_type, types, likeIt());
    }

private:
    QComboBox* m_type = addChoice(tr("How many of"), "freeType", tr("Unit type"));
};

class WaveRow final : public RowOfBoxes {
public:
    WaveRow(const Workspace& workspace, int likeIt)
        : RowOfBoxes(workspace, likeIt)
    {
        addRange(tr("comes after"), 10'000);
        row().addWidget(m_unit);
        connect(m_wave, &QComboBox::currentIndexChanged, this, [this] {
            if (scenario() == nullptr)
                return;
            const bool isRealTime = scenario()->isRealTime();
            for (const Wave& wave : scenario()->plot().waves)
                if (wave.spec.name == valueOf(*m_wave))
                    suggestRange(isRealTime ? wave.spec.seconds : wave.spec.rounds, isRealTime ? 10 : 3);
        });
    }

    Result<void> addTo(Freedoms& freedoms, const Scenario& scenario) const override
    {
        return addOrExplain(freedoms.dials, freeWave(scenario, valueOf(*m_wave), range()), tr("When a wave comes"));
    }

    void offerChoices(const Scenario& scenario) override
    {
        Offers waves;
        for (const Wave& wave : scenario.plot().waves)
            addName(waves, wave.spec.name);
        offer(*m_wave, waves, likeIt());
        m_unit->setText(scenario.isRealTime() ? tr("seconds") : tr("rounds"));
    }

private:
    QComboBox* m_wave = addChoice(tr("The wave"), "freeWave", tr("Wave"));
    QLabel* m_unit = makeLabel({}, "muted");
};

class GroundRow final : public RowOfBoxes {
public:
    GroundRow(const Workspace& workspace, int likeIt)
        : RowOfBoxes(workspace, likeIt)
    {
    }

    Result<void> addTo(Freedoms& freedoms, const Scenario& scenario) const override
    {
        return addOrExplain(freedoms.grounds, freeGround(scenario, valueOf(*m_places), valueOf(*m_terrain)),
                            tr("Walls and cover"));
    }

    void offerChoices(const Scenario& scenario) override
    {
        const TileMap& map = scenario.source().map;
        Offers places = withPlaces({}, scenario);
        // The rim is left, since it is most often the map's own wall.
        places.emplace_back(tr("all but the map's rim"),
                            "1,1:" + toText(Tile{std::max(1, map.width() - 2), std::max(1, map.height() - 2)}));
        offer(*m_places, places);
        const Legend& legend = scenario.grid().legend();
        Offers terrains{
            {std::ranges::any_of(legend.usersOwn(), givesCover) ? tr("floor, wall or cover") : tr("floor or wall"),
             ""}};
        for (const Terrain& terrain : legend.all())
            if (terrain.glyph != doorGlyph && terrain.glyph != exitGlyph)
                addName(terrains, terrain.name);
        offer(*m_terrain, terrains);
    }

private:
    QComboBox* m_places = addPlaces(tr("Tiles in"), "freeTiles");
    QComboBox* m_terrain = addChoice(tr("may become"), "freeTerrain", tr("Terrain"));
};

class NumberRow final : public FreedomRow {
    Q_DECLARE_TR_FUNCTIONS(sandtable::FreedomRow)

public:
    explicit NumberRow(const Workspace& workspace)
        : m_dials(new DialList(workspace.document, DialList::Use::Tune))
    {
        m_dials->setObjectName("designDials");
        m_dials->layout()->setContentsMargins({});
        m_dials->setMinimumWidth(380);
        makeRow(this, noGaps, {m_dials});
    }

    Result<void> addTo(Freedoms& freedoms, const Scenario& /*scenario*/) const override
    {
        if (m_dials->findChild<QComboBox*>()->currentText().isEmpty())
            return failure(tr("Choose the number that may change, or remove its line.").toStdString());
        return m_dials->dials().map([&](const std::vector<Dial>& dials) {
            freedoms.dials.insert(freedoms.dials.end(), dials.begin(), dials.end());
        });
    }

    // The list follows the document by itself.
    void offerChoices(const Scenario& /*scenario*/) override { }

private:
    DialList* m_dials;
};

} // namespace

FreedomRow* makeFreedomRow(FreedomRow::Kind kind, Workspace& workspace, int likeIt)
{
    switch (kind) {
    case FreedomRow::Kind::Side:
        return new SideRow(workspace, likeIt);
    case FreedomRow::Kind::Count:
        return new CountRow(workspace, likeIt);
    case FreedomRow::Kind::Wave:
        return new WaveRow(workspace, likeIt);
    case FreedomRow::Kind::Ground:
        return new GroundRow(workspace, likeIt);
    case FreedomRow::Kind::Number:
        break;
    }
    return new NumberRow(workspace);
}

} // namespace sandtable
