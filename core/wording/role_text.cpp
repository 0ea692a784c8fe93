#include "core/wording/role_text.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/scenario/role_table.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

// By level, from the habit's least; the one for 0 is empty.
std::vector<std::string_view> phrasesOf(Habit habit)
{
    switch (habit) {
    case Habit::Advance:
        return {"let the opponents come", "advance slowly", "", "press forward", "charge"};
    case Habit::Caution:
        return {"ignore danger", "take risks", "", "be careful", "be very careful", "put safety first"};
    case Habit::Focus:
        return {"go for the most damage, whoever takes it", "care less for finishing blows", "", "finish the wounded",
                "finish the wounded at any cost"};
    case Habit::Range:
        return {"do not mind close quarters", "", "keep your distance", "strike from the longest range"};
    case Habit::Cover:
        return {"do not bother with cover", "", "use cover", "stay in cover"};
    case Habit::Abilities:
        return {"hardly use abilities", "prefer the weapon to abilities", "", "use abilities freely",
                "use abilities whenever you can"};
    case Habit::Healing:
        return {"fight instead of healing", "heal only in need", "", "heal early", "heal before all else"};
    case Habit::Objective:
        return {"leave the objective for later", "fight before going for the objective", "", "favour the objective",
                "go straight for the objective"};
    case Habit::Company:
        return {"do not wait for the others", "", "stay with the others", "never be the first in"};
    case Habit::Spacing:
        return {"keep close to an ally", "", "keep apart from allies"};
    case Habit::Reach:
        return {"", "prefer tiles that few opponents can reach", "keep out of the opponents' reach",
                "give ground sooner than be struck"};
    case Habit::Patience:
        return {"", "wait out a lull", "outwait the opponents"};
    case Habit::Retreat:
        return {"", "fall back below 25% health", "fall back below 45% health", "fall back below 65% health"};
    case Habit::Order:
        return {"act first in the side's turn", "", "act last in the side's turn"};
    case Habit::Delay:
        return {"", "delay when there is nothing to do"};
    case Habit::Boldness:
        return {"knock only when all but sure", "knock warily", "", "knock boldly", "knock at the first lead"};
    case Habit::Reserves:
        return {"keep cards down though outnumbered", "", "turn up cards early"};
    case Habit::Sneak:
        return {"do not bother to hide", "", "let patrols go by", "hide long before a patrol comes"};
    case Habit::Lure:
        return {"", "go to the post only once followed, to draw them there"};
    case Habit::Dodge:
        return {"", "watch for wind-ups and dodge them"};
    case Habit::HitAndRun:
        return {"", "step out of range between blows"};
    case Habit::Run:
        return {"", "run for the exit instead of fighting"};
    }
    return {};
}

// Gathers what each unit is told, so that those who are told the same share a line.
class Briefing {
public:
    explicit Briefing(const Scenario& scenario)
        : m_scenario(scenario)
    {
    }

    void add(UnitId unit, const Role& role)
    {
        m_units.push_back(unit);
        if (role.deploysAt)
            tell(unit, "deploy at " + toText(tileAt(*role.deploysAt)),
                 {PlanMark::Kind::Deploy, {}, tileAt(*role.deploysAt), "deploy"});
        int from = 0;
        for (const std::optional<Post>& post : role.posts)
            if (post && post->until > from)
                addPost(unit, *post, std::exchange(from, post->until) > 0);
        for (std::size_t turn = 0; turn < openingLength; ++turn)
            if (const std::optional<Cell> cell = role.opening[turn]; cell && !m_scenario.isRealTime())
                addOpeningMove(unit, turn, tileAt(*cell));
        addTarget(unit, role.first, "fell {} first", "first target: {}");
        addTarget(unit, role.second, role.first ? "then fell {}" : "favour {} as a target",
                  role.first ? "second target: {}" : "favoured target: {}");
        addTarget(unit, role.last, "leave {} for last", "last target: {}");
        if (!m_scenario.isRealTime())
            addTarget(unit, role.shuns, "beware of {}", "beware of {}", PlanMark::Kind::Threat);
        if (role.stride > 0 && role.stride < m_scenario.unit(unit).spec.stats.movement)
            tell(unit, fmt::format("move at most {} at a time", counted(role.stride, "step")), {});
        for (const HabitInfo& info : allHabits())
            if (const int place = role[info.habit] - info.least;
                role[info.habit] != 0 && (info.habit != Habit::Lure || from > 0))
                tell(unit, std::string(phrasesOf(info.habit)[static_cast<std::size_t>(place)]), {});
    }

    PlanAccount account() const
    {
        PlanAccount account;
        std::vector<std::vector<UnitId>> groups;
        for (const Saying& saying : m_sayings) {
            if (std::ranges::count(groups, saying.mark.units) == 0)
                groups.push_back(saying.mark.units);
            if (!saying.mark.label.empty())
                account.marks.push_back(labelled(saying.mark));
        }
        std::ranges::sort(groups, {}, [](const std::vector<UnitId>& group) { return std::pair(~group.size(), group); });
        for (const std::vector<UnitId>& group : groups) {
            std::vector<std::string_view> phrases;
            for (const Saying& saying : m_sayings)
                if (saying.mark.units == group)
                    phrases.emplace_back(saying.phrase);
            const auto names = collected(group, [&](UnitId unit) { return m_scenario.label(unit); });
            account.lines.push_back(fmt::format("{}: {}.",
                                                group == m_units && group.size() > 1 ? "Everyone" : listed(names),
                                                fmt::join(phrases, "; ")));
        }
        if (account.lines.empty())
            account.lines.emplace_back(m_units.empty()
                                           ? "Nobody on this side follows a plan."
                                           : "Practice found nothing better than playing as tactician does.");
        return account;
    }

private:
    struct Saying {
        std::string phrase;
        /// With no label, it is not on the board.
        PlanMark mark;
    };

    // Units may be told opposite things about one opponent, so its mark says whose it is. Dashes lead to a shared
    // place.
    PlanMark labelled(PlanMark mark) const
    {
        if (mark.units == m_units)
            return mark;
        const std::string whose = mark.units.size() > 2
            ? counted(std::ssize(mark.units), "unit")
            : listed(collected(mark.units, [&](UnitId unit) { return m_scenario.label(unit); }));
        if (mark.isOnAnOpponent())
            mark.label = fmt::format("{} (for {})", mark.label, whose);
        else if (mark.units.size() == 1)
            mark.label = fmt::format("{}: {}", whose, mark.label);
        return mark;
    }

    Tile tileAt(Cell cell) const { return m_scenario.grid().tileAt(cell); }

    void tell(UnitId unit, const std::string& phrase, PlanMark mark)
    {
        auto saying = std::ranges::find_if(
            m_sayings, [&](const Saying& said) { return said.phrase == phrase && said.mark.tile == mark.tile; });
        if (saying == m_sayings.end())
            saying = m_sayings.insert(saying, {phrase, std::move(mark)});
        saying->mark.units.push_back(unit);
    }

    void addPost(UnitId unit, const Post& post, bool isLater)
    {
        const std::string time = m_scenario.isRealTime() ? fmt::format("until {:g} s", post.until / 2.0)
                                                         : fmt::format("through round {}", post.until);
        const std::string place = post.leash > 0 ? fmt::format("within {} of", counted(post.leash, "step")) : "at";
        tell(unit, fmt::format("{}hold {} {} {}", isLater ? "then " : "", place, toText(tileAt(post.cell)), time),
             {PlanMark::Kind::Post, {}, tileAt(post.cell), "hold " + time});
    }

    void addOpeningMove(UnitId unit, std::size_t turn, Tile tile)
    {
        constexpr std::array<std::string_view, openingLength> ordinals{"1st", "2nd", "3rd", "4th",
                                                                       "5th", "6th", "7th", "8th"};
        tell(unit, fmt::format("end your {} turn at {}", ordinals[turn], toText(tile)),
             {PlanMark::Kind::OpeningMove, {}, tile, fmt::format("{} turn", ordinals[turn]), turn});
    }

    // A face-down unit is known only by where it lies.
    void addTarget(UnitId unit, std::optional<UnitId> target, std::string_view phrase, std::string_view label,
                   PlanMark::Kind kind = PlanMark::Kind::Target)
    {
        if (!target)
            return;
        const UnitSpec& spec = m_scenario.unit(*target).spec;
        const bool isCard = std::ranges::count(m_scenario.reserves(), *target) > 0;
        const std::string name = isCard ? "the card at " + toText(spec.at) : m_scenario.label(*target);
        tell(unit, fmt::format(fmt::runtime(phrase), name),
             {kind, {}, spec.at, fmt::format(fmt::runtime(label), isCard ? "this card" : name)});
    }

    const Scenario& m_scenario;
    std::vector<UnitId> m_units;
    std::vector<Saying> m_sayings;
};

} // namespace

PlanAccount accountOfPlan(const Scenario& scenario, SideId side)
{
    Briefing briefing(scenario);
    for (const UnitId id : scenario.unitIds())
        if (const ScenarioUnit& unit = scenario.unit(id);
            unit.side == side && followsAPlan(unit.spec.ai.profile) && !unit.summonedBy && !unit.spec.isProp)
            briefing.add(id, scenario.roles()[indexOf(id)]);
    return briefing.account();
}

} // namespace sandtable
