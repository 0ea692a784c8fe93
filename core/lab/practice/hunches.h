#pragma once

#include "core/lab/practice/ideas.h"

namespace sandtable {

/// A chance for each answer to each question that a plan settles. Every battle tries an answer to all of them at once,
/// and moves the chances towards what did well. So it finds what helps in most company, where breeding would have to
/// try each change by itself.
class Hunches {
public:
    struct Guess {
        GamePlan plan;
        /// Each is a question and its answer. One that made no difference to the plan was not asked.
        std::vector<std::pair<std::size_t, std::size_t>> answers = {};
    };

    /// `plain` has no role for the side. The scenario and the repertoire must outlive it.
    Hunches(const Scenario& scenario, const Repertoire& stock, GamePlan plain, std::uint64_t attempt = 0);

    Guess guess() { return answerAll(false); }
    GamePlan likeliest() { return answerAll(true).plan; }
    /// The guesses met the same luck. `rate` is the step for one that did better by a standard deviation.
    void learn(std::span<const Guess> guesses, std::span<const double> merits, double rate);

private:
    struct Question {
        std::vector<double> chances;
        /// At first.
        std::vector<double> priors;
    };

    Guess answerAll(bool takesLikeliest);
    std::size_t ask(std::size_t answers, std::optional<double> ofTheFirst = {}, bool matters = true);
    void askHabit(Habit habit);
    void askOpponent(std::optional<UnitId> Role::* mark, double ofNobody, bool isByUnit);
    void askDeployment();
    void askPosts();
    std::optional<Post> askPost(bool matters);
    void askStrides();
    Role& roleOf(UnitId unit) { return m_guess.plan[indexOf(unit)]; }

    const Scenario& m_scenario;
    const Repertoire& m_stock;
    GamePlan m_plain;
    Dice m_dice;
    /// In the order in which every guess meets them.
    std::vector<Question> m_questions;
    /// Of the guess that is being made.
    Guess m_guess;
    std::size_t m_nextQuestion = 0;
    bool m_takesLikeliest = false;
};

} // namespace sandtable
