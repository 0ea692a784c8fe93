#include "core/lab/practice/hunches.h"

#include <cmath>
#include <numeric>

namespace sandtable {
namespace {

// The first chance that a unit does as the rest of its side.
constexpr double likeTheRest = 0.85;
// No answer's chance falls below this share of its first, so that a bad start does not lose it for good.
constexpr double leastShare = 0.1;
// The nearest, among which a post is looked for.
constexpr std::size_t mostPostCells = 60;
// How long a post is held, as shares of a usual battle.
constexpr std::array waits{0.08, 0.16, 0.25, 0.35, 0.5, 0.75, 1.0, 2.0};
// Stands for wherever the unit starts.
constexpr Cell atHome{std::numeric_limits<std::underlying_type_t<Cell>>::max()};

} // namespace

Hunches::Hunches(const Scenario& scenario, const Repertoire& stock, GamePlan plain, std::uint64_t attempt)
    : m_scenario(scenario)
    , m_stock(stock)
    , m_plain(std::move(plain))
    , m_dice({.run = attempt}, Dice::streamFor("hunches"))
{
}

// The answers but the first are alike in chance, and so is that without `ofTheFirst`. A question that does not matter
// keeps its place, and gets the first.
std::size_t Hunches::ask(std::size_t answers, std::optional<double> ofTheFirst, bool matters)
{
    constexpr int grain = 1 << 24;
    const std::size_t number = m_nextQuestion++;
    m_questions.resize(std::max(m_questions.size(), m_nextQuestion));
    if (!matters || answers < 2)
        return 0;
    Question& question = m_questions[number];
    if (question.priors.empty()) {
        const double first = ofTheFirst.value_or(1.0 / static_cast<double>(answers));
        question.priors.assign(answers, (1 - first) / static_cast<double>(answers - 1));
        question.priors.front() = first;
        question.chances = question.priors;
    }
    const std::size_t answer = m_takesLikeliest
        ? static_cast<std::size_t>(std::ranges::max_element(question.chances) - question.chances.begin())
        : optionAt(question.chances, 1.0 * m_dice.below(grain) / grain);
    m_guess.answers.emplace_back(number, answer);
    return answer;
}

Hunches::Guess Hunches::answerAll(bool takesLikeliest)
{
    m_guess = {m_plain};
    m_nextQuestion = 0;
    m_takesLikeliest = takesLikeliest;
    for (const HabitInfo& info : allHabits())
        if (std::ranges::count(m_stock.habits, info.habit) > 0)
            askHabit(info.habit);
    if (m_stock.opponents.size() > 1) {
        askOpponent(&Role::last, 0.6, false);
        askOpponent(&Role::second, 0.6, false);
        askOpponent(&Role::first, 0.3, true);
        if (!m_scenario.isRealTime())
            askOpponent(&Role::shuns, 0.6, true);
    }
    askDeployment();
    askPosts();
    if (!m_scenario.isRealTime())
        askStrides();
    return std::move(m_guess);
}

void Hunches::askHabit(Habit habit)
{
    const HabitInfo& info = allHabits()[indexOf(habit)];
    const int count = info.most - info.least + 1;
    const auto levels = static_cast<std::size_t>(count);
    // Level 0 is the first answer, and those below it come last.
    const auto answer = static_cast<int>(ask(levels, 0.4));
    const int ofSide = answer > info.most ? info.most - answer : answer;
    for (const UnitId unit : m_stock.units) {
        if (!canMatterTo(m_scenario, unit, habit))
            continue;
        const auto own = static_cast<int>(ask(1 + levels, likeTheRest, m_stock.units.size() > 1));
        roleOf(unit).levels[indexOf(habit)] = static_cast<std::int8_t>(own > 0 ? info.least + own - 1 : ofSide);
    }
}

void Hunches::askOpponent(std::optional<UnitId> Role::* mark, double ofNobody, bool isByUnit)
{
    const std::size_t answers = 1 + m_stock.opponents.size();
    const std::size_t ofSide = ask(answers, ofNobody);
    for (const UnitId unit : m_stock.units) {
        const std::size_t own = ask(answers, likeTheRest, isByUnit && m_stock.units.size() > 1);
        const std::size_t answer = own > 0 ? own : ofSide;
        if (answer > 0 && mark == &Role::shuns)
            roleOf(unit).shuns = m_stock.opponents[answer - 1];
        else if (answer > 0)
            setMark(roleOf(unit), mark, m_stock.opponents[answer - 1]);
    }
}

void Hunches::askDeployment()
{
    for (const UnitId unit : m_stock.units)
        if (const std::size_t answer = ask(1 + m_stock.startCells.size(), 0.4);
            answer > 0 && std::ranges::count(m_guess.plan, m_stock.startCells[answer - 1], &Role::deploysAt) == 0)
            roleOf(unit).deploysAt = m_stock.startCells[answer - 1];
}

std::optional<Post> Hunches::askPost(bool matters)
{
    const bool staysPut = ask(2, 0.8, matters) > 0;
    const Cell cell = m_stock.cells[ask(std::min(m_stock.cells.size(), mostPostCells), {}, matters && !staysPut)];
    const int until = 1 + static_cast<int>(waits[ask(waits.size(), {}, matters)] * m_stock.length);
    const auto leash = static_cast<int>(ask(4, {}, matters));
    return matters ? std::optional(Post{staysPut ? atHome : cell, until, leash}) : std::nullopt;
}

void Hunches::askPosts()
{
    const std::optional<Post> ofSide = askPost(ask(2) > 0);
    for (const UnitId unit : m_stock.units) {
        // As the rest, none, or its own.
        const std::size_t answer = ask(3, 0.75);
        const std::optional<Post> own = askPost(answer == 2);
        Role& role = roleOf(unit);
        std::optional<Post>& post = role.posts.front() = answer == 0 ? ofSide : own;
        if (post && post->cell == atHome)
            post->cell = role.deploysAt.value_or(m_scenario.grid().cellAt(m_scenario.unit(unit).spec.at));
    }
}

void Hunches::askStrides()
{
    for (const UnitId unit : m_stock.units)
        if (const auto less = static_cast<int>(ask(3, likeTheRest)); less > 0)
            roleOf(unit).stride = std::max(0, m_scenario.unit(unit).spec.stats.movement - less);
}

void Hunches::learn(std::span<const Guess> guesses, std::span<const double> merits, double rate)
{
    // So that merits which hardly differ teach little.
    constexpr double leastVariance = 1e-3;
    const auto count = static_cast<double>(merits.size());
    const double mean = std::accumulate(merits.begin(), merits.end(), 0.0) / count;
    double variance = leastVariance;
    for (const double merit : merits)
        variance += (merit - mean) * (merit - mean) / count;
    for (std::size_t index = 0; index < guesses.size(); ++index) {
        const double step = rate * (merits[index] - mean) / std::sqrt(variance);
        for (const auto& [number, given] : guesses[index].answers) {
            auto& [chances, priors] = m_questions[number];
            for (std::size_t answer = 0; answer < chances.size(); ++answer)
                chances[answer] = std::max(leastShare * priors[answer],
                                           chances[answer] + step * ((answer == given ? 1 : 0) - chances[answer]));
            const double sum = std::accumulate(chances.begin(), chances.end(), 0.0);
            for (double& chance : chances)
                chance /= sum;
        }
    }
}

} // namespace sandtable
