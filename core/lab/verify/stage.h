#pragma once

#include "core/lab/verify/setter.h"

#include <span>

namespace sandtable {

/// Sets the board as a log says that it was. Nobody is on it but those whom the line names.
class Stage {
public:
    Stage(const Encounter& encounter, const GameLog& log);

    /// The lines of one exchange. It fails for a name that the encounter lacks. The stage must outlive the result.
    Result<Staged> set(std::span<const LoggedStrike> lines);
    /// Whether the rules can care who else is on the board.
    bool mindsBystanders() const { return m_mindsBystanders; }
    bool isRealTime() const { return m_isRealTime; }

private:
    struct Company {
        ScenarioPtr scenario;
        World world;
    };
    struct Part {
        std::string id;
        /// If the log names a type, and not a unit.
        std::string type = {};
    };

    Result<Part> partCalled(const std::string& name, const std::string& idOfType) const;
    /// The opener, the opposer, and then any others.
    Result<std::vector<Part>> partsIn(const LoggedUnit& opener, const LoggedUnit& opposer,
                                      const LoggedStrike& line) const;
    Result<const Company*> companyOf(const std::vector<Part>& parts);
    std::string sideOf(const Part& part) const;

    /// With its units and their types, but nothing that could end or interrupt a battle.
    Encounter m_encounter;
    bool m_isRealTime;
    bool m_mindsBystanders;
    /// By each name that the log may use; empty for a name that several units have.
    std::map<std::string, std::string> m_idsByName;
    std::map<std::string, std::string> m_sidesOfTypes;
    /// By the types of the parts.
    std::map<std::vector<std::string>, Company> m_companies;
};

} // namespace sandtable
