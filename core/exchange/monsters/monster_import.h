#pragma once

#include "core/exchange/monsters/stat_block.h"
#include "core/exchange/sheets/type_import.h"

namespace sandtable::d20 {

struct ImportedMonster {
    /// Of its type.
    std::string name;
    ImportedType::Outcome outcome = ImportedType::Outcome::Added;
    /// The names of what was left out, wholly or in part, and of what has no bearing on a battle.
    std::vector<std::string> notModelled = {};
    std::vector<std::string> noEffect = {};
    /// None of its actions is among those left out, legendary ones included.
    bool hasEveryAction = true;
};

struct MonsterImport {
    Encounter encounter;
    /// In the order given.
    std::vector<ImportedMonster> monsters;
    Diagnostics warnings;
};

/// Whether the rules have the stats and the tags of the d20 rulebook, which monsters are written in.
bool hasD20Rules(const Encounter& encounter);

/// Makes a unit type of each, in place of any of that name, and adds the abilities, traits and statuses that it needs.
Result<MonsterImport> importMonsters(std::span<const StatBlock> monsters, const Encounter& into, bool intoRulebook);

/// What the command line prints about an import into `path`.
std::string toText(const MonsterImport& done, const std::string& path);
std::string toJson(const MonsterImport& done, const std::string& path);

} // namespace sandtable::d20
