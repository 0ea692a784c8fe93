#include "tests/support/trait_mixer.h"

#include "core/model/trait_specs.h"

// Each draw is a statement of its own, or in braces: the order of a call's arguments differs between compilers.
namespace sandtable::test {

namespace {

std::string joined(std::initializer_list<std::string> pieces)
{
    std::string text;
    for (const std::string& piece : pieces)
        text += piece;
    return text;
}

struct TraitMixer {
    Dice& dice;
    bool isRealTime;
    Overrides overrides = {};

    std::string any(std::initializer_list<std::string> options)
    {
        return options.begin()[dice.below(static_cast<int>(options.size()))];
    }
    void set(const std::string& key, const std::string& value) { overrides.push_back(key + '=' + value); }

    std::string condition()
    {
        return any({"", "", "", "distance <= 1", "self.healthLeft <= self.health / 2", "action.has.fire", "!answering",
                    "other.has.poison", "self.mana > 1", "self.alliesBeside > 0", "round % 2 == 0", "other.on.wood"});
    }

    std::string effect(int depth)
    {
        const std::string rest =
            joined({"; to = ", any({"other", "other", "other", "self", "self", "allies", "opponents", "everyone"}),
                    "; within = ", any({"1", "2"}), "; if = \"", condition(), "\")"});
        switch (dice.below(depth < 2 ? 13 : 10)) {
        case 0:
        case 1:
            return joined({"damage(amount = ", any({"1", "2", "1d3", "self.luck"}), any({"", "; deals = fire"}), rest});
        case 2:
            return joined({any({"heal", "heal", "revive"}), "(amount = 2", rest});
        case 3:
            return joined(
                {any({"give", "give", "take"}), "(status = ", any({"poison", "daze", "vigour", "ward"}), rest});
        case 4:
            return joined({"resource(resource = ", any({"mana", "ammo", isRealTime ? "mana" : "move"}),
                           "; amount = ", any({"-1", "2"}), rest});
        case 5:
            return any({"story(knot = alarm; choices = [2]" + rest, "swap(if = 1" + rest, "teleport",
                        "stop(if = 1" + rest, "rouse(if = 1" + rest, "calm(if = 1" + rest});
        case 6:
            return "summon(type = all; most = 1" + rest;
        case 7:
            return joined({"terrain(terrain = ", any({"spikes", "wood", "wall", "floor", "water"}),
                           "; radius = ", any({"0", "1"}), rest});
        case 8:
            return joined({"use(action = \"", any({"", "", "bolt", "blast"}), "\"", rest});
        case 9:
            return (isRealTime ? "heal(amount = 1" : "timer(amount = 30") + rest;
        case 10:
            return joined({any({"push", "pull"}), "(amount = 2; otherwise = [", effects(depth + 1), "]", rest});
        default:
            return joined(
                {"roll(chance = 40; then = [", effects(depth + 1), "]; otherwise = [", effects(depth + 1), "]", rest});
        }
    }

    std::string effects(int depth = 1)
    {
        return dice.below(3) == 0 ? joined({effect(depth), ", ", effect(depth)}) : effect(depth);
    }

    std::string trigger()
    {
        if (dice.below(8) == 0)
            return joined({"attacked(effects = [answer(order = ", any({"after", "alternating"}), ")])"});
        const std::vector<std::string>& moments = enumeratorNames<Moment>();
        std::string moment = moments[static_cast<std::size_t>(dice.below(static_cast<int>(moments.size())))];
        if (isRealTime && moment.starts_with("turn"))
            moment = "roundStart";
        return joined({moment, "(of = ", any({"self", "self", "self", "ally", "opponent", "anyone"}), "; if = \"",
                       condition(), "\"; limit = ", any({"0", "1", "1", "2", "3"}),
                       "; per = ", any({"battle", "round", isRealTime ? "round" : "turn"}), "; costs = [",
                       any({"", "", "mana = 1"}), "]; effects = [", effects(), "])"});
    }

    std::string modifier()
    {
        return joined(
            {any({"damage", "damageTaken", "hitChance", "chanceToBeHit", "criticalChance", "healing", "hits", "bouts",
                  "precedence", "armour", "other.armour", "speed", "movement", "max.mana"}),
             any({"(how = add; amount = 1", "(how = add; amount = self.luck - 3", "(how = multiply; amount = 1.5",
                  "(how = set; amount = 2", "(how = atLeast; amount = 3", "(how = atMost; amount = 1"}),
             any({"", "; group = gear"}), "; if = \"", condition(), "\")"});
    }

    void mixBorne(const std::string& owner)
    {
        set(owner + ".modifiers", any({"", modifier(), joined({modifier(), ", ", modifier()})}));
        set(owner + ".triggers", any({"", trigger(), trigger(), joined({trigger(), ", ", trigger()})}));
    }

    void mixRules()
    {
        set("traits.fire.description", "A tag");
        set("resources.mana.max", "3");
        set("resources.mana.refill", any({"0", "1"}));
        set("resources.mana.per", any({"turn", "round"}));
        set("resources.ammo.max", "2");
        set("resources.ammo.per", "battle");
        set("resources.action.max", any({"1", "1", "2"}));
        set("rules.moveCosts", any({"", "", "action = 1"}));
        set("statuses.ward.endsAt", any({"turnEnd", "turnStart"}));
        for (const char* owner : {"traits.t1", "traits.t2", "traits.t3", "traits.t4", "statuses.ward"})
            mixBorne(owner);
        if (dice.below(3) == 0)
            mixBorne("terrain.wood");
        set("traits.t1.aura", any({"", "t4"}));
        set("traits.t2.immuneTo", any({"", "poison, daze"}));
        set("traits.t4.abilities", any({"", "trick"}));
        set("rules.traits", any({"", "", "t3"}));
        for (const std::string ability : {"abilities.trick.", "abilities.feat."}) {
            set(ability + "effects", effects());
            set(ability + "onMiss", any({"", effects()}));
            set(ability + "hitChance", any({"", "60"}));
            set(ability + "shape", any({"circle", "circle", "line", "cone"}));
            set(ability + "area", any({"0", "0", "1"}));
            set(ability + "maxRange", any({"0", "2", "3"}));
            set(ability + "costs", any({"", "mana = 2", "action = all", "action = 0; ammo = 1"}));
            set(ability + "uses", "3");
            set(ability + "if", condition());
            set(ability + "delay", any({"0", "0", "7"}));
            set(ability + "delayMs", any({"0", "0", "300"}));
        }
    }

    void mixUnit(const std::string& unit)
    {
        set(unit + "traits", any({"", "t1", "t2", "t1, t2", "t3, t4"}));
        set(unit + "abilities", any({"", "trick", "feat", "trick, feat, mend", "bolt, feat"}));
        set(unit + "statFormulas",
            any({"", "", "health = 8 + 1d6", "armour = self.luck - 1; health = 12 + self.armour"}));
        if (dice.below(2) == 0)
            return;
        set(unit + "weapon.name", "blade");
        set(unit + "weapons",
            joined({"gun(power = 3; maxRange = 3; costs = [ammo = 1]; deals = fire; traits = [", any({"", "t2"}),
                    "]; effects = [", any({"", effects()}), "])"}));
    }
};

} // namespace

Overrides mixTraits(Dice& dice, ClockKind clock, std::string_view letters)
{
    TraitMixer mixer{dice, clock == ClockKind::RealTime};
    mixer.mixRules();
    for (const char letter : letters)
        mixer.mixUnit({letter, '.'});
    if (letters.size() > 3 && dice.below(3) == 0)
        mixer.set("d.prop", "true");
    return mixer.overrides;
}

} // namespace sandtable::test
