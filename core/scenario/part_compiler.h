#pragma once

#include "core/formula/formula.h"
#include "core/model/owner.h"
#include "core/scenario/arsenal.h"

namespace sandtable {

/// Private to scenario/: adds what an author wrote to an arsenal, and says what is wrong with it. Whatever is wrong is
/// left out or stands for nothing, so that it goes on to the rest.
class PartCompiler {
public:
    /// Whose part it is.
    struct Scope {
        Naming naming = Naming::Trait;
        NamedValues numbers = {};
        /// Empty outside a trigger.
        std::optional<Moment> moment = {};
    };

    PartCompiler(const Encounter& encounter, Arsenal& arsenal, Diagnostics& errors);

    void refuse(std::string path, std::string message);

    template <typename Id>
    std::optional<Id> found(const Result<Id>& result, const std::string& path)
    {
        if (!result)
            refuse(path, result.error().message);
        return result ? std::optional(*result) : std::nullopt;
    }

    FormulaId formula(const std::string& text, const std::string& path, const Scope& scope, Formula::DiceUse dice);
    std::optional<FormulaId> condition(const std::string& text, const std::string& path, const Scope& scope);
    /// What is written goes over what is usual.
    Costs costs(const NamedValues& written, const std::string& path, Costs usual = {});
    std::vector<TraitId> traits(std::span<const Record> names, const std::string& path);
    /// With all that each brings. Those must be known by then.
    std::vector<TraitId> closureOf(std::span<const TraitId> traits) const;
    /// `rows` are places among the parts; with none given, all.
    EffectRange effects(std::span<const Record> parts, const std::string& path, const Scope& scope,
                        std::optional<std::vector<std::size_t>> rows = {});
    void addModifiers(TraitId trait, const BorneSpec& spec, const std::string& path);
    void addTriggers(TraitId trait, const BorneSpec& spec, const std::string& path);
    /// One that a plain field stands for.
    void addBuiltInTrigger(TraitId trait, Moment moment, std::span<const Record> parts);
    ActionId addWeapon(const Weapon& weapon, const std::string& path, const NamedValues& numbers = {});
    void checkNumbers(const NamedValues& numbers, const std::string& path);

private:
    Effect effect(const Record& part, const std::string& path, const Scope& scope);
    void resolveNames(Effect& effect, const Scope& scope);
    void addTrigger(Trigger trigger);

    const Encounter& m_encounter;
    Arsenal& m_arsenal;
    Diagnostics& m_errors;
    std::map<Naming, std::vector<FormulaName>> m_names;
};

} // namespace sandtable
