#include "core/base/lists.h"
#include "core/model/field_binding.h"

namespace sandtable {

namespace {

constexpr FieldGroup ofPart = withTraits({"Part"});

// A list of effects holds lists of effects, so its shape must have an address before it has its members.
RecordShape& unfinishedEffectShape()
{
    static RecordShape shape{.noun = "effect", .name = {.key = "do", .label = "Do"}, .holdsParts = true};
    return shape;
}

FieldInfo conditionField(std::string_view help)
{
    return asFormula({.key = "if", .label = "Only if", .help = help});
}

std::span<const Field<EffectSpec>> effectFields()
{
    // clang-format off
    static const std::vector fields{
        field<&EffectSpec::amount>(ofPart, asFormula({.key = "amount", .label = "Amount",
            .help = "A number or a formula, rounded down. It may roll dice, as in 2d6 + self.magicPower."})),
        field<&EffectSpec::deals>(ofPart, asName(Refers::Trait, {.key = "deals", .label = "Type",
            .help = "A trait, such as fire, that modifiers and triggers read as action.has.fire."})),
        field<&EffectSpec::status>(ofPart, asName(Refers::Status, {.key = "status", .label = "Status",
            .help = "The status to give or take."})),
        field<&EffectSpec::resource>(ofPart, asName(Refers::Resource, {.key = "resource", .label = "Resource",
            .help = "The amount is added, and may be below 0. It stays between 0 and its maximum."})),
        field<&EffectSpec::chance>(ofPart, asFormula({.key = "chance", .label = "Chance", .unit = "%",
            .help = "That the first list follows, and not the second."})),
        field<&EffectSpec::type>(ofPart, asName(Refers::UnitType, {.key = "type", .label = "Unit type",
            .help = "What comes, on the summoner's side."})),
        field<&EffectSpec::most>(ofPart, {.key = "most", .label = "At most", .unit = "a battle", .max = 64,
            .help = "How many this effect can bring for one side. It must be given, so that summons have an end."}),
        field<&EffectSpec::terrain>(ofPart, asName(Refers::Terrain, {.key = "terrain", .label = "Terrain",
            .help = "What the tile becomes. A tile with a unit on it never becomes one that blocks movement."})),
        field<&EffectSpec::radius>(ofPart, {.key = "radius", .label = "Radius", .unit = "tiles", .max = 20,
            .help = "How far round the tile the change goes. Only the tile itself may be a wall."}),
        field<&EffectSpec::action>(ofPart, asName(Refers::Action, {.key = "action", .label = "Action",
            .help = "An ability, or one of its weapons. Empty is its first weapon that can be used."})),
        field<&EffectSpec::with>(ofPart, asName(Refers::Trait, {.key = "with", .label = "Weapon has",
            .help = "Only a weapon with this trait will do."})),
        field<&EffectSpec::order>(ofPart, {.key = "order", .label = "Order",
            .help = "After all the attacker's hits, or hit for hit until either is knocked out."}),
        field<&EffectSpec::knot>(ofPart, {.key = "knot", .label = "Knot", .max = longestName,
            .help = "Where the conversation begins, in the bearer's story or else the other's."}),
        field<&EffectSpec::choices>(ofPart, {.key = "choices", .label = "Hero's choices", .max = 200,
            .help = "What the AI answers, counted from 1. With none, it leaves."}),
        field<&EffectSpec::to>(ofPart, {.key = "to", .label = "To",
            .help = "other is the target, or the other party to the event; with none, itself. A group leaves itself out."}),
        field<&EffectSpec::within>(ofPart, {.key = "within", .label = "Within", .unit = "tiles", .max = longestRange,
            .help = "For a group: how near they must be. 0 is anywhere."}),
        field<&EffectSpec::around>(ofPart, {.key = "around", .label = "Of",
            .help = "For a group: whom they must be near. That unit is left out too."}),
        field<&EffectSpec::nearest>(ofPart, {.key = "nearest", .label = "Only the nearest", .unit = "units",
            .max = limits::units, .help = "For a group: how many of them, with ties in list order. 0 is all."}),
        field<&EffectSpec::condition>(ofPart, conditionField("Asked for each unit that it would act on, as other.")),
        field<&EffectSpec::then>(ofPart, asParts(unfinishedEffectShape(), {.key = "then", .label = "Then",
            .help = "What follows if the roll passes."})),
        field<&EffectSpec::otherwise>(ofPart, asParts(unfinishedEffectShape(), {.key = "otherwise", .label = "Otherwise",
            .help = "What follows a failed roll. For a push or pull that is stopped short, it befalls both who collide."})),
    };
    // clang-format on
    return fields;
}

std::span<const Field<ModifierSpec>> modifierFields()
{
    // clang-format off
    static const std::vector fields{
        field<&ModifierSpec::how>(ofPart, {.key = "how", .label = "How",
            .help = "Modifiers apply in this order: set, add, multiply, atLeast, atMost."}),
        field<&ModifierSpec::amount>(ofPart, asFormula({.key = "amount", .label = "Amount",
            .help = "A number or a formula, without dice."})),
        field<&ModifierSpec::condition>(ofPart, conditionField("Such as action.has.fire, or self.alliesBeside > 0.")),
        field<&ModifierSpec::group>(ofPart, {.key = "group", .label = "Stacking group", .max = longestName,
            .help = "Of those in one group that change the same thing in the same way, only the strongest counts."}),
    };
    // clang-format on
    return fields;
}

std::span<const Field<TriggerSpec>> triggerFields()
{
    // clang-format off
    static const std::vector fields{
        field<&TriggerSpec::of>(ofPart, {.key = "of", .label = "Happens to",
            .help = "Whose event it must be. If that is not the bearer, formulas and effects call that unit other."}),
        field<&TriggerSpec::condition>(ofPart, conditionField("Such as distance <= 1, or self.healthLeft <= self.health / 2.")),
        field<&TriggerSpec::limit>(ofPart, {.key = "limit", .label = "At most", .unit = "times", .max = 1000,
            .help = "For each bearer. 0 is no limit."}),
        field<&TriggerSpec::per>(ofPart, {.key = "per", .label = "In each",
            .help = "What the limit is counted over. A turn is anybody's."}),
        field<&TriggerSpec::costs>(ofPart, costsField("costs", "What its bearer must pay each time, as in reaction = 1.")),
        field<&TriggerSpec::effects>(ofPart, asParts(effectShape(), {.key = "effects", .label = "Effects",
            .help = "In order. If the first is a use or an answer that cannot be made, the trigger does not go off."})),
    };
    // clang-format on
    return fields;
}

template <typename Spec>
RecordShape shapeOfParts(RecordShape shape, std::span<const Field<Spec>> fields)
{
    shape.members.assign(fields.begin(), fields.end());
    shape.holdsParts = true;
    return shape;
}

template <typename Spec>
Spec specOfPart(std::span<const Field<Spec>> fields, const Record& part)
{
    Spec spec;
    applyValues(fields, part.values, spec);
    return spec;
}

std::vector<RecordKind> effectKinds()
{
    const auto kind = [](EffectKind named, std::string_view label, std::string_view help,
                         std::vector<std::string_view> keys) {
        if (named != EffectKind::Answer && named != EffectKind::Teleport)
            keys.insert(keys.end(), {"to", "within", "around", "nearest"});
        keys.emplace_back("if");
        RecordKind made{{nameOf(named)}, label, help, std::move(keys)};
        if (named == EffectKind::Summon)
            made.usual.values["most"] = std::int64_t{3};
        return made;
    };
    using enum EffectKind;
    return {
        kind(Damage, "Deal damage", "Wounds a standing unit.", {"amount", "deals"}),
        kind(Heal, "Heal", "Takes wounds off a standing unit.", {"amount"}),
        kind(Revive, "Revive", "Stands a knocked-out unit up, with that much health.", {"amount"}),
        kind(Give, "Give a status", "Gives a status, unless the unit is immune.", {"status"}),
        kind(Take, "Take a status", "Ends a status.", {"status"}),
        kind(Resource, "Change a resource", "Adds to a resource, or takes from it.", {"resource", "amount"}),
        kind(Roll, "Roll", "Chooses between two lists of effects, as a saving throw does.",
             {"chance", "then", "otherwise"}),
        kind(Push, "Push", "Moves a unit that many tiles straight away.", {"amount", "otherwise"}),
        kind(Pull, "Pull", "Moves a unit that many tiles straight nearer.", {"amount", "otherwise"}),
        kind(Swap, "Swap places", "The two change tiles.", {}),
        kind(Teleport, "Teleport", "Puts itself on the tile aimed at, or the nearest free one.", {}),
        kind(Summon, "Summon", "Brings that many units, each on the nearest free tile.", {"type", "amount", "most"}),
        kind(Terrain, "Change terrain", "Changes the tile aimed at, or a unit's.", {"terrain", "radius"}),
        kind(Use, "Use an action",
             "Attacks or uses an ability at once, if in range, without spending a move or an action.",
             {"action", "with"}),
        kind(Answer, "Strike back", "When attacked: joins in the attack with the first weapon that can.",
             {"with", "order"}),
        kind(Stop, "Interrupt", "Ends the unit's move where it is, or what is left of its action.", {}),
        kind(Timer, "Change the timer", "Adds to the action timer, or takes from it.", {"amount"}),
        kind(Rouse, "Rouse", "Makes a calm unit hostile.", {}),
        kind(Calm, "Calm", "Makes a unit calm.", {}),
        kind(Story, "Enter a story", "Begins a conversation between the two, at a knot.", {"knot", "choices"}),
    };
}

std::vector<RecordKind> momentKinds()
{
    const auto kind = [](Moment named, std::string_view label, std::string_view help) {
        return RecordKind{{nameOf(named)}, label, help};
    };
    using enum Moment;
    return {
        kind(BattleStart, "The battle starts", "Before the first turn, or as the unit arrives."),
        kind(BattleEnd, "The battle ends", "Once the result is settled, which it cannot change."),
        kind(RoundStart, "A round starts", "In real time, each second."),
        kind(RoundEnd, "A round ends", "In real time, each second."),
        kind(TurnStart, "Its turn starts",
             "After its resources are refilled. In real time, only a status has it, each second."),
        kind(TurnEnd, "Its turn ends", "Before its statuses are counted down. Not in real time."),
        kind(BeforeStep, "It is about to step",
             "Before each step of a move. distanceAfter is the distance once it is taken."),
        kind(Step, "It steps",
             "After each step. A terrain's trigger also goes off for a unit that is pushed or put on it."),
        kind(BeforeAction, "It is about to act",
             "Before a weapon or an ability, once that is paid for. other is the target."),
        kind(AfterAction, "It has acted", "After a weapon or an ability, and any answer. other is the target."),
        kind(Attacked, "It is attacked",
             "Before the first hit of a weapon that is not itself an answer. other is the attacker."),
        kind(BeforeStrike, "It is about to strike", "Before each roll to hit. other is the target."),
        kind(Hits, "It hits", "After each hit. amount is the health that other really lost."),
        kind(Misses, "It misses", "After each miss. other is the target."),
        kind(IsHit, "It is hit", "After each hit that leaves it standing. amount is the health lost to other."),
        kind(IsMissed, "It is missed", "After each miss by other."),
        kind(Damaged, "It is damaged", "When anything wounds it and leaves it standing. amount is the health lost."),
        kind(Healed, "It is healed", "amount is the health gained."),
        kind(KnockedOut, "It is knocked out", "The only trigger that a knocked-out unit has. other is who did it."),
        kind(KnocksOut, "It knocks a unit out", "other is the fallen unit."),
        kind(Sees, "It sees an opponent", "When it saw none before. other is the first that it sees."),
        kind(Seen, "It is seen", "When no opponent saw it before. other is the first that sees it."),
        kind(Roused, "It turns hostile", "When it was calm, for any cause."),
    };
}

constexpr std::string_view weaponPrefix = "weapon.";

} // namespace

FieldInfo asFormula(FieldInfo info)
{
    info.max = longestFormula;
    info.isFormula = true;
    return info;
}

FieldInfo asName(Refers refers, FieldInfo info)
{
    info.max = longestName;
    info.initial = std::string();
    info.refers = refers;
    return info;
}

FieldInfo asNames(Refers refers, FieldInfo info)
{
    info.max = 4000;
    info.shape = &nameShape();
    info.refers = refers;
    return info;
}

FieldInfo asParts(const RecordShape& shape, FieldInfo info)
{
    info.max = limits::parts;
    info.shape = &shape;
    return info;
}

FieldInfo costsField(std::string_view key, std::string_view help)
{
    return {.key = key, .label = "Costs", .max = limits::resources, .help = help, .refers = Refers::Resource};
}

FieldInfo numbersField()
{
    return {.key = "numbers",
            .label = "Named numbers",
            .max = limits::parts,
            .help = "For its formulas to read and studies to vary, as in bonus = 2; share = 0.5."};
}

const RecordShape& nameShape()
{
    static const RecordShape shape{.noun = "name"};
    return shape;
}

const RecordShape& effectShape()
{
    static const RecordShape& shape = []() -> const RecordShape& {
        RecordShape& made = unfinishedEffectShape();
        made.kinds = effectKinds();
        return made = shapeOfParts(made, effectFields());
    }();
    return shape;
}

const RecordShape& modifierShape()
{
    static const RecordShape shape = shapeOfParts(
        {.noun = "modifier",
         .name = asName(
             Refers::Changeable,
             {.key = "change",
              .label = "Change",
              .min = 1,
              .help =
                  "A stat, a figure of a strike, other.STAT for whoever it is in a strike with, or max.RESOURCE."})},
        modifierFields());
    return shape;
}

const RecordShape& triggerShape()
{
    static const RecordShape shape = shapeOfParts(
        {.noun = "trigger", .name = {.key = "when", .label = "When"}, .kinds = momentKinds()}, triggerFields());
    return shape;
}

const RecordShape& weaponShape()
{
    static const RecordShape shape = [] {
        RecordShape made{.noun = "weapon", .holdsParts = true};
        for (FieldInfo member : weaponFields()) {
            member.key.remove_prefix(weaponPrefix.size());
            if (member.key == "name")
                made.name = member;
            else
                made.members.push_back(member);
        }
        made.name.min = 1;
        return made;
    }();
    return shape;
}

Records shortWayAsEffects(const AbilitySpec& ability)
{
    Records effects{&effectShape(), {}};
    if (ability.effect != BasicEffect::Status)
        effects.rows.push_back({nameOf(ability.effect), {{"amount", ability.amount}}});
    if (!ability.status.empty())
        effects.rows.push_back({nameOf(EffectKind::Give), {{"status", ability.status}}});
    return effects;
}

EffectSpec effectOf(const Record& part)
{
    effectShape();
    return specOfPart(effectFields(), part);
}

ModifierSpec modifierOf(const Record& part)
{
    return specOfPart(modifierFields(), part);
}

TriggerSpec triggerOf(const Record& part)
{
    return specOfPart(triggerFields(), part);
}

Weapon weaponOf(const Record& part)
{
    FieldValues values{{"weapon.name", part.name}};
    for (const auto& [key, value] : part.values)
        values.emplace(std::string(weaponPrefix) + key, value);
    UnitSpec wielder;
    applyValues(weaponFields(), values, wielder);
    return wielder.weapon;
}

std::span<const Field<TraitSpec>> traitFields()
{
    constexpr FieldGroup grants = withTraits({"Grants"});
    constexpr FieldGroup aura = withTraits({"Aura"});
    // clang-format off
    static const std::vector fields = [&] {
        std::vector all = withBorneFields<TraitSpec>({
            field<&TraitSpec::description>(withTraits({"Trait"}), {.key = "description", .label = "Note", .max = 4000,
                .help = "For whoever reads the rules. A trait with nothing else in it is a tag, read as self.has.NAME."}),
        });
        all.insert(all.end(), {
            field<&TraitSpec::abilities>(grants, asNames(Refers::Ability, {.key = "abilities", .label = "Abilities",
                .help = "Its bearer can use these."})),
            field<&TraitSpec::weapons>(grants, asParts(weaponShape(), {.key = "weapons", .label = "Weapons",
                .help = "For a unit that has it among its own traits or items."})),
            field<&TraitSpec::immuneTo>(grants, asNames(Refers::Status, {.key = "immuneTo", .label = "Immune to",
                .help = "Statuses that no effect can give its bearer."})),
            field<&TraitSpec::aura>(aura, asNames(Refers::Trait, {.key = "aura", .label = "Aura gives",
                .help = "Traits that others have while they are near its bearer."})),
            field<&TraitSpec::auraRange>(aura, {.key = "auraRange", .label = "Aura range", .unit = "tiles", .min = 1,
                .max = longestRange, .help = "Walls do not stop it."}),
            field<&TraitSpec::auraAffects>(aura, {.key = "auraAffects", .label = "Aura affects",
                .help = "auto is allies. It never affects its own bearer."}),
        });
        return all;
    }();
    // clang-format on
    return fields;
}

std::span<const Field<ResourceSpec>> resourceFields()
{
    constexpr FieldGroup group = withTraits({"Resource"});
    // clang-format off
    static const std::vector fields{
        field<&ResourceSpec::max>(group, {.key = "max", .label = "Maximum", .max = limits::points,
            .help = "For a unit that sets none of its own."}),
        field<&ResourceSpec::start>(group, {.key = "start", .label = "Starts at", .min = -1, .max = limits::points,
            .help = "-1 is full."}),
        field<&ResourceSpec::refill>(group, {.key = "refill", .label = "Refill", .min = -1, .max = limits::points,
            .help = "How much comes back each time. -1 is all of it."}),
        field<&ResourceSpec::per>(group, {.key = "per", .label = "Refills each",
            .help = "As its holder's turn or a round starts, or in real time each second. With battle, it never does."}),
        field<&ResourceSpec::absorbs>(group, {.key = "absorbs", .label = "Absorbs damage",
            .help = "Damage is taken from it before health, after any modifiers."}),
    };
    // clang-format on
    return fields;
}

} // namespace sandtable
