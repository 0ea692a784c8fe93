"""Each preset does what its description says. A test of a mechanic begins with its preset's name."""

import json
import unittest
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any

from bout import FOLDER, PRESETS, Bout, cli, pick, read, unit

EVEN = {"physicalEvade": 50}
WALKS = {"movement": 3}
REAL_TIME = {"clock": "realTime"}


def sure(**health: int) -> dict[str, dict[int, float]]:
    return {name: {left: 1} for name, left in health.items()}


def guards_story() -> dict[str, str]:
    (FOLDER / "guard.ink").write_text("Good day.\n-> END\n=== spotted ===\nHalt!\n-> END\n", encoding="utf-8")
    return {"file": "guard.ink"}


class MechanicsTest(unittest.TestCase):
    def test_several_weapons_each_have_their_own_power_and_range(self) -> None:
        bout = Bout("several-weapons", hero=unit(0), foe=unit(1), far=unit(0, 2))
        self.assertEqual(bout.health("attack hero foe sword")["foe"], {45: 1})
        self.assertEqual(bout.health("attack hero foe bow")["foe"], {47: 1})
        self.assertEqual(bout.health("attack hero far")["far"], {47: 1})
        self.assertIn("out of range", bout.refusal("attack hero far sword"))

    def test_retaliation_is_with_a_weapon_of_the_same_kind_or_not_at_all(self) -> None:
        for x, kind, left in (1, "melee", 45), (1, "ranged", 47), (3, "ranged", 47), (2, "melee", 50):
            bout = Bout("retaliation", hero=unit(0), foe=unit(x, power=4, reach=3, weapon={"traits": [kind]}))
            self.assertEqual(bout.health("attack foe hero"), sure(hero=46, foe=left))

    def test_alternating_strikes_stop_at_a_knock_out(self) -> None:
        # Foe, hero, foe, hero, at even chances. Two hits fell the hero, and one the foe.
        bout = Bout("alternating-strikes", hero=unit(0, power=50, hits=2, stats=EVEN),
                    foe=unit(1, power=25, hits=2, stats=EVEN))
        self.assertEqual(bout.health("attack foe hero"),
                         {"hero": {0: 1 / 8, 25: 1 / 2, 50: 3 / 8}, "foe": {0: 11 / 16, 50: 5 / 16}})

    def test_resistances_go_by_the_type_of_damage(self) -> None:
        for deals, left in ("blade", 44), ("pierce", 42), ("", 40):
            bout = Bout("resistances", hero=unit(0), foe=unit(1, power=10, weapon={"deals": deals}))
            self.assertEqual(bout.health("attack foe hero")["hero"], {left: 1})

    def test_time_of_day_turns_every_three_rounds(self) -> None:
        events = Bout("time-of-day", hero=unit(0, power=4), foe=unit(1)).play()
        self.assertEqual(pick(events, "hit", "amount", unit="hero")[:7], [5, 5, 5, 3, 3, 3, 5])

    def test_high_ground_adds_or_takes_a_point_a_level(self) -> None:
        for heights, left in ("20", 44), ("00", 46), ("01", 47), ("90", 43):
            bout = Bout("high-ground", ("..",), hero=unit(0, power=4, reach=2), foe=unit(1))
            bout.encounter["map"]["heights"] = [heights]
            self.assertEqual(bout.health()["foe"], {left: 1})

    def test_back_attack_goes_by_the_way_that_the_target_faces(self) -> None:
        for facing, left in ("left", 42), ("up", 40), ("right", 38):
            bout = Bout("back-attack", hero=unit(0, power=8), foe=unit(1, facing=facing))
            self.assertEqual(bout.health()["foe"], {left: 1})

    def test_flanking_needs_cover_on_another_side(self) -> None:
        for walls, left in ([], {46: 1}), ([[3, 0, 4, 0]], {44: 0.5, 46: 0.5}), ([[2, 0, 3, 0]], {46: 0.8, 50: 0.2}):
            bout = Bout("flanking", hero=unit(0, power=4, reach=3), foe=unit(3))
            bout.encounter["map"]["edges"] = {"lowWall": walls}
            self.assertEqual(bout.health()["foe"], left)

    def test_first_strike_goes_before_an_attacker_that_lacks_it(self) -> None:
        for traits, after in ([], sure(hero=50, foe=0)), (["firstStrike"], sure(hero=0, foe=50)):
            bout = Bout("first-strike", hero=unit(0, power=50), foe=unit(1, power=50, weapon={"traits": traits}))
            self.assertEqual(bout.health("attack foe hero"), after)

    def test_drain_heals_half_of_what_the_living_really_lose(self) -> None:
        for foe, left in ({}, 34), ({"wounds": 45}, 32), ({"traits": ["unliving"]}, 30):
            bout = Bout("drain", hero=unit(0, power=9, wounds=20), foe=unit(1, **foe))
            self.assertEqual(bout.health()["hero"], {left: 1})

    def test_slow_halves_damage_and_movement_for_one_turn(self) -> None:
        bout = Bout("slow", hero=unit(0, power=1), foe=unit(1, power=8, reach=7, stats={"movement": 4}))
        bout.play("attack hero foe; end hero; attack foe hero; expect hero health 46; move foe 3 0; end foe;"
                  "end hero; attack foe hero; expect hero health 38; move foe 7 0")
        self.assertIn("reach", bout.refusal("attack hero foe; end hero; move foe 4 0"))

    def test_poison_spares_the_last_point_and_the_unliving_and_ends_with_healing(self) -> None:
        bout = Bout("poison", hero=unit(0, power=1), foe=unit(1, wounds=42), dead=unit(0, 1, traits=["unliving"]))
        bout.play("attack hero foe; end hero; end foe; expect foe health 3; end hero; end foe; expect foe health 1;"
                  "expect foe has.poisoned true; heal foe 1; expect foe has.poisoned false")
        self.assertEqual(bout.statuses("attack hero dead")["dead"], {})

    def test_charge_doubles_both_sides_damage_only_in_its_own_attack(self) -> None:
        bout = Bout("charge", rules={"counterAttacks": True}, hero=unit(0, power=5), foe=unit(1, power=3))
        self.assertEqual(bout.health(), sure(hero=44, foe=40))
        self.assertEqual(bout.health("attack foe hero"), sure(hero=47, foe=45))

    def test_berserk_fights_until_one_falls_or_for_thirty_bouts(self) -> None:
        for power, after in (10, sure(hero=46, foe=0)), (1, sure(hero=20, foe=20)):
            bout = Bout("berserk", hero=unit(0, power=power), foe=unit(1, power=1, traits=["alternatingStrikes"]))
            self.assertEqual(bout.health(), after)
        self.assertEqual(bout.health("attack foe hero"), sure(hero=20, foe=20))

    def test_magical_hits_seven_times_in_ten_whatever_the_evade(self) -> None:
        for evade in 0, 90:
            bout = Bout("magical", hero=unit(0, power=5), foe=unit(1, stats={"physicalEvade": evade}))
            self.assertEqual(bout.health()["foe"], {45: 0.7, 50: 0.3})

    def test_marksman_has_at_least_sixty_percent_but_not_when_it_strikes_back(self) -> None:
        for evade, order, hits in (80, "hero foe", 60), (10, "hero foe", 90), (80, "foe hero", 20):
            bout = Bout("marksman", rules={"counterAttacks": True}, hero=unit(0, power=5),
                        foe=unit(1, stats={"physicalEvade": evade}))
            self.assertEqual(bout.health(f"attack {order}")["foe"], {45: hits / 100, 50: (100 - hits) / 100})

    def test_multiattack_rolls_a_bite_and_two_claws_for_one_action(self) -> None:
        bout = Bout("multiattack", hero=unit(0), foe=unit(1, stats=EVEN))
        ways = Counter(50 - sum(hits) for hits in product((0, 5), (0, 2), (0, 2)))
        self.assertEqual(bout.health("use hero multiattack foe")["foe"], {left: n / 8 for left, n in ways.items()})
        self.assertIn("already", bout.refusal("use hero multiattack foe; attack hero foe"))

    def test_advantage_misses_only_if_two_rolls_would(self) -> None:
        evades = {"physicalEvade": 45}
        bout = Bout("advantage", hero=unit(0, power=5, stats=evades), foe=unit(1, power=5, stats=evades))
        self.assertEqual(bout.health()["foe"], {45: 0.7975, 50: 0.2025})
        self.assertEqual(bout.health("attack foe hero")["hero"], {45: 0.55, 50: 0.45})

    def test_saving_throw_halves_one_roll_that_all_share(self) -> None:
        bout = Bout("saving-throw", hero=unit(0), foe=unit(3, stats={"saveBonus": 2}),
                    clumsy=unit(4, stats={"saveBonus": -20}), nimble=unit(3, 1, stats={"saveBonus": 20}))
        ways = Counter(50 - (a + b + 3) // (2 if d20 + 2 >= 13 else 1)
                       for a, b, d20 in product(range(1, 7), range(1, 7), range(1, 21)))
        self.assertEqual(bout.health("use hero fireball foe")["foe"], {k: round(n / 720, 9) for k, n in ways.items()})
        for run in range(4):
            events = bout.play("use hero fireball foe", run)
            self.assertEqual(pick(events, "damaged", "amount", unit="nimble")[0],
                             pick(events, "hit", "amount", target="clumsy")[0] // 2)

    def test_save_ends_a_condition_as_a_lost_turn_ends(self) -> None:
        for bonus, chance, lost in (12, 100, 1), (-8, 0, 10):
            bout = Bout("save-ends", hero=unit(0), foe=unit(2, stats={"saveBonus": bonus}))
            events = bout.play("use hero hold foe")
            self.assertEqual(pick(events, "rolled", "chance"), [chance] * lost)
            self.assertEqual(len(pick(events, "turnLost", unit="foe")), lost)
        events = Bout("save-ends", hero=unit(0), foe=unit(2)).play("use hero hold foe")
        self.assertEqual(pick(events, "rolled", "chance")[0], 40)

    def test_immunity_and_vulnerability_give_none_and_double(self) -> None:
        for deals, left in ("toxic", 50), ("fire", 36), ("", 43):
            fangs = {"deals": deals, "effects": [{"do": "give", "status": "poisoned"}]}
            bout = Bout("immunity-and-vulnerability", hero=unit(0), ally=unit(2), foe=unit(1, power=7, weapon=fangs))
            self.assertEqual(bout.health("attack foe hero")["hero"], {left: 1})
        self.assertEqual(bout.statuses("attack foe hero")["hero"], {})
        self.assertEqual(bout.statuses("attack foe ally")["ally"], {"poisoned": 1})

    def test_recharge_is_rolled_each_turn_only_while_the_breath_is_spent(self) -> None:
        bout = Bout("recharge", hero=unit(0), foe=unit(2))
        self.assertEqual(pick(bout.play(), "rolled"), [])
        events = bout.play("use hero breathe foe; expect foe health 38; expect hero resources.breath 0")
        rolls = pick(events, "rolled", "chance", "passed")
        self.assertEqual(rolls, [(33.33, False)] * (len(rolls) - 1) + [(33.33, True)])
        self.assertEqual(pick(events, "resourceChanged", "left"), [0, 1])

    def test_opportunity_attacks_meet_one_opponent_a_turn_as_it_leaves_reach(self) -> None:
        bout = Bout("opportunity-attacks", hero=unit(1, 1, power=5), ally=unit(1, 0, stats=WALKS),
                    comer=unit(4, 1, stats=WALKS), foe=unit(0, 1, stats=WALKS), second=unit(1, 2, stats=WALKS))
        bout.play("end hero; move ally 3 0; expect ally health 50; end ally;"
                  "move comer 2 1; expect comer health 50; end comer; move foe 0 0; expect foe health 45; end foe;"
                  "move second 3 2; expect second health 50; end second; end hero; end ally;"
                  "move comer 4 1; expect comer health 45")

    def test_shield_lasts_until_its_bearers_next_turn_starts(self) -> None:
        events = Bout("shield", hero=unit(0), foe=unit(1, power=1)).play(
            "use hero raiseShield hero; end hero; force hit; attack foe hero; end foe; expect hero has.shielded true;"
            "attack hero foe; expect hero has.shielded false")
        self.assertEqual(pick(events, "hit", "chance", unit="foe")[:2], [75, 100])

    def test_action_points_pay_for_any_two_moves_or_attacks(self) -> None:
        bout = Bout("action-points", hero=unit(0, power=5, reach=7, stats=WALKS), foe=unit(7))
        for two in "move hero 3 0; move hero 6 0", "attack hero foe; attack hero foe", "attack hero foe; move hero 1 0":
            self.assertIn("already", bout.refusal(f"{two}; attack hero foe"))

    def test_dash_doubles_one_turns_move_in_place_of_an_attack(self) -> None:
        bout = Bout("dash", hero=unit(0, stats=WALKS), foe=unit(7))
        self.assertIn("already", bout.refusal("use hero dash hero; move hero 6 0; attack hero foe"))
        self.assertIn("reach", bout.refusal("use hero dash hero; end hero; move hero 4 0"))

    def test_shot_ends_turn_whether_or_not_it_has_moved(self) -> None:
        bout = Bout("shot-ends-turn", hero=unit(0, power=5, reach=7, stats=WALKS), foe=unit(7))
        bout.play("move hero 3 0; attack hero foe; expect foe health 45")
        self.assertIn("cannot be paid for", bout.refusal("attack hero foe; move hero 1 0"))

    def test_ammunition_runs_out_after_three_shots_until_a_reload(self) -> None:
        bout = Bout("ammunition", hero=unit(0, power=5), foe=unit(1))
        empty = "attack hero foe; end hero;" * 3
        self.assertIn("ammo", bout.refusal(empty + "attack hero foe"))
        self.assertIn("only for when", bout.refusal("use hero reload hero"))
        bout.play(empty + "use hero reload hero; expect hero resources.ammo 3; end hero; attack hero foe")

    def test_overwatch_fires_once_at_the_first_step_in_range_and_then_lapses(self) -> None:
        bout = Bout("overwatch", hero=unit(0, power=5, reach=4), foe=unit(7, stats={"movement": 5}))
        watch = "use hero overwatch hero; end hero;"
        events = bout.play(watch + "force hit; move foe 2 0; expect foe health 45; expect hero has.watching false")
        self.assertEqual(pick(events, "moved", "to")[:2], [[4, 0], [2, 0]])
        self.assertEqual(pick(events, "hit", "chance", unit="hero")[0], 70)
        bout.play(watch + "move foe 5 0; end foe; end hero; force hit; move foe 2 0; expect foe health 50")

    def test_pod_wakes_its_own_members_nearby_and_nobody_else(self) -> None:
        calm = {"hostile": False, "hostileOnSight": False}
        bout = Bout("pod", ("." * 16,), ally=unit(0, power=1), foe=unit(1, type="bearer", **calm),
                    mate=unit(7, type="bearer", **calm), far=unit(14, type="bearer", **calm), stranger=unit(2, **calm))
        bout.play("expect mate hostile false; attack ally foe; expect mate hostile true; expect far hostile false;"
                  "expect stranger hostile false")

    def test_mana_pays_for_a_spell_and_comes_back_by_the_round(self) -> None:
        bout = Bout("mana", hero=unit(0), foe=unit(3))
        cast = "use hero bolt foe; end hero;"
        # 10 - 4 + 1 - 4 + 1 - 4
        bout.play(cast * 3 + "expect hero resources.mana 0; expect foe health 20")
        self.assertIn("mana", bout.refusal(cast * 3 + "use hero bolt foe"))

    def test_delayed_spell_lands_on_whoever_is_there_fifteen_ticks_later(self) -> None:
        bout = Bout("delayed-spell", rules={"turnOrder": "timer"}, hero=unit(0, actionTimer=100), ally=unit(0, 2),
                    foe=unit(4, stats=WALKS), slow=unit(5))
        events = bout.play("use hero meteor foe; expect foe health 50; end hero; move foe 4 2")
        self.assertEqual(pick(events, "hit", "tick", "target", unit="hero", amount=14), [(15, "slow")])
        self.assertEqual(pick(bout.play("use hero meteor foe; end hero; ko hero"), "landed"), [])

    def test_lines_and_cones_strike_the_opponents_within_them(self) -> None:
        bout = Bout("lines-and-cones", hero=unit(1, 1), ally=unit(3, 1), foe=unit(2, 1), end=unit(5, 1),
                    beyond=unit(6, 1), aside=unit(3, 0), behind=unit(0, 1))
        spared = {"hero": 50, "ally": 50, "beyond": 50, "behind": 50}
        self.assertEqual(bout.health("use hero beam foe"), sure(**spared, foe=44, end=44, aside=50))
        self.assertEqual(bout.health("use hero spray foe"), sure(**spared, foe=46, end=50, aside=46))

    def test_follow_up_strikes_twice_with_a_lead_of_four_in_speed(self) -> None:
        for speed, left in (13, 45), (14, 40):
            bout = Bout("follow-up", hero=unit(0, power=5, stats={"speed": speed}), foe=unit(1, stats={"speed": 10}))
            self.assertEqual(bout.health()["foe"], {left: 1})

    def test_stunning_weapon_stuns_with_one_hit_in_five(self) -> None:
        bout = Bout("stunning-weapon", hero=unit(0, power=1), foe=unit(1, stats=EVEN))
        self.assertEqual(bout.statuses()["foe"], {"stunned": 0.1})
        self.assertEqual(len(pick(bout.play("afflict foe stunned" + "; end hero" * 15), "turnLost")), 1)

    def test_side_by_side_takes_one_less_only_beside_a_standing_ally(self) -> None:
        for ally, left in (unit(0, 1), 46), (unit(0, 2), 45), (unit(0, 1, wounds=50), 45):
            bout = Bout("side-by-side", hero=unit(0), ally=ally, foe=unit(1, power=5))
            self.assertEqual(bout.health("attack foe hero")["hero"], {left: 1})

    def test_potion_heals_ten_once(self) -> None:
        bout = Bout("potion", hero=unit(0, wounds=30), foe=unit(7))
        self.assertIn("used up", bout.refusal(
            "use hero drinkPotion hero; expect hero health 30; end hero; use hero drinkPotion hero"))

    def test_thorns_hurt_an_attacker_only_for_a_hit_in_melee(self) -> None:
        for x, left in (1, {48: 0.5, 50: 0.5}), (2, {50: 1}):
            bout = Bout("thorns", hero=unit(0, stats=EVEN), foe=unit(x, power=5, reach=2))
            self.assertEqual(bout.health("attack foe hero")["foe"], left)
        self.assertIn("When hit in melee: deal 2 fire damage to the attacker",
                      bout.command("inspect", "--unit", "hero").stdout)

    def test_push_hurts_only_those_who_collide(self) -> None:
        for row, x, at, left, others in (".....", 4, 3, 50, 50), ("...#.", 4, 2, 47, 50), (".....", 3, 2, 47, 47):
            Bout("push", (row,), hero=unit(0), foe=unit(1), other=unit(x)).play(
                f"use hero shove foe; expect foe x {at}; expect foe health {left}; expect other health {others}")

    def test_pull_stops_beside_the_puller_or_at_whoever_is_between(self) -> None:
        for between, at, left in (unit(1, 1), 1, 50), (unit(1), 2, 47):
            Bout("pull", hero=unit(0), foe=unit(3), other=between).play(
                f"use hero hook foe; expect foe x {at}; expect foe health {left}; expect other health {left};"
                "expect hero health 50")

    def test_swap_changes_places_with_either_side(self) -> None:
        Bout("swap", hero=unit(0), ally=unit(3, 2), foe=unit(3)).play(
            "use hero swap foe; expect hero at 3,0; expect foe at 0,0; end hero; end ally;"
            "use hero swap ally; expect hero at 3,2; expect ally at 3,0")

    def test_exploding_barrel_hurts_all_beside_it_and_sets_off_the_next(self) -> None:
        bout = Bout("exploding-barrel", ally=unit(0, power=1), first={"type": "barrel", "at": [1, 0]},
                    second={"type": "barrel", "at": [2, 0]}, foe=unit(3), far=unit(4))
        self.assertEqual(bout.health("attack ally first"), sure(ally=42, first=0, second=0, foe=42, far=50))

    def test_second_phase_begins_once_at_half_health(self) -> None:
        events = Bout("second-phase", hero=unit(0, power=4), foe=unit(1, power=1)).play(
            "damage hero 24; attack hero foe; expect foe health 46; end hero; attack foe hero; end foe;"
            "attack hero foe; expect foe health 34")
        self.assertEqual(pick(events, "statusGained", "status"), ["enraged"])

    def test_summons_join_its_side_up_to_three(self) -> None:
        bout = Bout("summons", hero=unit(0, 1), foe=unit(7, 1, stats={"health": 500}))
        events = bout.play("use-at hero callImp 1 0; end hero; end hero;" * 4 + "expect imp-3 side party")
        self.assertEqual(pick(events, "arrived", "unit"), ["imp-1", "imp-2", "imp-3"])
        self.assertEqual(set(pick(events, "hit", "target", "amount", unit="imp-1")), {("foe", 3)})

    def test_aura_helps_allies_within_two_tiles_and_does_not_stack(self) -> None:
        for x, order, left in (2, "ally foe", 43), (3, "ally foe", 45), (2, "hero foe", 45), (2, "foe ally", 45):
            bout = Bout("aura", hero=unit(0, power=5, reach=3), ally=unit(x, power=5, reach=3),
                        foe=unit(0, 1, power=5, reach=4) if x == 2 else unit(4))
            self.assertEqual(bout.health(f"attack {order}")[order.split()[1]], {left: 1})
        bout = Bout("aura", hero=unit(0), second=unit(1, 1, type="bearer", side="party"), ally=unit(1, power=5),
                    foe=unit(2))
        self.assertEqual(bout.health("attack ally foe")["foe"], {43: 1})

    def test_levels_give_power_and_health_with_a_die_rolled_once_a_battle(self) -> None:
        bout = Bout("levels", hero={"at": [0, 0], "stats": {"level": 3}}, foe=unit(1, power=1))
        rolled = set()
        for run in range(40):
            events = bout.play("attack hero foe; expect foe health 47", run)
            first, second = pick(events, "hit", "healthLeft", target="hero")[:2]
            self.assertEqual(second, first - 1)
            rolled.add(first + 1 - (10 + 3 * 5))
        self.assertEqual(rolled, set(range(1, 9)))

    def test_equipment_changes_stats_and_what_formulas_make_of_them(self) -> None:
        worn, bare = (Bout("equipment", hero={"at": [0, 0], **items}, foe=unit(1, power=1)).play(
            f"expect hero stats.movement {movement}; attack hero foe; expect foe health {left}")
            for items, movement, left in (({}, 2, 48), ({"items": []}, 3, 49)))
        self.assertEqual(*(pick(events, "hit", "healthLeft", target="hero")[0] - gain
                           for events, gain in ((worn, 5 + 6), (bare, 0))))

    def test_story_when_seen_begins_at_its_knot_once(self) -> None:
        guard = unit(3, 2, hostile=False, hostileOnSight=False, facing="left", story=guards_story())
        bout = Bout("story-when-seen", ("....", ".###", "...."), hero=unit(1, stats=WALKS), foe=guard)
        self.assertEqual(pick(bout.play("end hero;" * 15), "said"), [])
        events = bout.play("move hero 0 2")
        self.assertEqual(pick(events, "triggered", "trait"), ["spotted"])
        self.assertEqual(pick(events, "said", "text"), ["Halt!"])


class RealTimeTest(unittest.TestCase):
    def test_only_presets_that_wait_for_a_turn_are_refused(self) -> None:
        refused = set()
        for preset in PRESETS:
            done = duel(preset, REAL_TIME).command("run")
            if done.returncode != 0:
                self.assertIn(".when: there are no turns in real time", done.stderr)
                refused.add(preset)
        self.assertEqual(refused, {"recharge", "save-ends"})

    def test_triggers_and_modifiers_give_the_same_figures(self) -> None:
        for preset, hero, foe in ("thorns", 40, 48), ("alternating-strikes", 40, 45), ("first-strike", 40, 45):
            Bout(preset, rules=REAL_TIME, hero=unit(0, power=5, windUpMs=60000), foe=unit(1, power=10)).play(
                f"attack foe hero; wait 1000; expect hero health {hero}; expect foe health {foe}")

    def test_a_resource_comes_back_each_second(self) -> None:
        Bout("mana", rules=REAL_TIME, hero=unit(0), foe=unit(3, tilesPerSecond=0)).play(
            "use hero bolt foe; expect hero resources.mana 6; wait 2500; expect hero resources.mana 8;"
            "expect foe health 40")

    def test_a_step_draws_an_opportunity_attack(self) -> None:
        Bout("opportunity-attacks", rules=REAL_TIME, hero=unit(0, power=5, windUpMs=60000), foe=unit(1)).play(
            "move foe 7 0; wait 500; expect foe health 45")


class TacticianTest(unittest.TestCase):
    def test_attacks_twice_with_two_actions(self) -> None:
        turn = Bout("action-points", hero=unit(0, power=5, stats=WALKS), foe=unit(1)).first_turn()
        self.assertEqual(pick(turn, "hit", "healthLeft"), [45, 40])

    def test_moves_twice_or_dashes_to_a_distant_archer(self) -> None:
        for preset in "action-points", "dash":
            turn = Bout(preset, ("." * 12,), hero=unit(0, power=9, stats=WALKS),
                        foe=unit(9, power=3, reach=9)).first_turn()
            self.assertEqual(pick(turn, "moved", "to")[-1], [6, 0], preset)

    def test_prefers_a_multiattack_to_one_bite(self) -> None:
        turn = Bout("multiattack", hero=unit(0), foe=unit(1)).first_turn()
        self.assertEqual(pick(turn, "hit", "amount"), [5, 2, 2])

    def test_reloads_when_empty(self) -> None:
        events = Bout("ammunition", hero=unit(0, power=10, ai="tactician"), foe=unit(1, power=1)).play()
        self.assertEqual(pick(events, "resourceChanged", "left"), [2, 1, 0, 3, 2, 1])

    def test_saves_mana_when_a_plain_attack_will_finish_the_target(self) -> None:
        for wounds, used in (0, ["bolt"]), (48, []):
            turn = Bout("mana", hero=unit(0, power=3), foe=unit(1, power=3, wounds=wounds), far=unit(7)).first_turn()
            self.assertEqual(pick(turn, "used", "ability"), used)
            self.assertEqual(pick(turn, "hit", "target"), ["foe"])

    def test_sets_overwatch_for_a_foe_that_has_yet_to_come(self) -> None:
        turn = Bout("overwatch", hero=unit(0, power=9, reach=4),
                    foe=unit(6, power=5, stats={"movement": 5})).first_turn()
        self.assertEqual(pick(turn, "used", "ability"), ["overwatch"])

    def test_runs_past_a_sentry_unless_that_draws_an_opportunity_attack(self) -> None:
        for kind, struck in ({}, [("ally", "foe")]), ({"type": "bearer"}, []):
            turn = Bout("opportunity-attacks", ("......", "##.###"), ally=unit(0, power=5, stats={"movement": 4}),
                        sentry=unit(2, 1, power=40, **kind), foe=unit(5, power=1)).first_turn()
            self.assertEqual(pick(turn, "hit", "unit", "target"), struck)

    def test_chooses_the_weapon_that_draws_no_answer(self) -> None:
        for traits, weapon in ([], "sword"), (["retaliation"], "bow"):
            foe = unit(1, power=20, traits=traits, weapon={"traits": ["melee"]})
            turn = Bout("retaliation", hero=unit(0), foe=foe).first_turn()
            self.assertEqual(pick(turn, "wielded", "weapon", unit="hero"), [weapon])

    def test_pushes_into_a_wall_but_strikes_in_the_open(self) -> None:
        for row, used in ("..#..", ["shove"]), (".....", []):
            turn = Bout("push", (row,), hero=unit(0, power=2), foe=unit(1, power=1, stats=WALKS)).first_turn()
            self.assertEqual(pick(turn, "used", "ability"), used)

    def test_shoots_a_barrel_only_with_foes_beside_it(self) -> None:
        for at, target in ([3, 1], "barrel"), ([0, 2], "foe"):
            turn = Bout("exploding-barrel", ally=unit(0, 1, power=3, reach=7), foe=unit(3, 0, power=3),
                        barrel={"type": "barrel", "side": "things", "at": at}).first_turn()
            self.assertEqual(pick(turn, "hit", "target"), [target])

    def test_summons(self) -> None:
        turn = Bout("summons", hero=unit(0, power=1), foe=unit(5, power=3, stats=WALKS)).first_turn()
        self.assertEqual(pick(turn, "arrived", "unit"), ["imp-1"])

    def test_drinks_a_potion_only_when_badly_hurt(self) -> None:
        for wounds, used in (46, ["drinkPotion"]), (1, []):
            turn = Bout("potion", hero=unit(0, power=3, wounds=wounds), foe=unit(1, power=5)).first_turn()
            self.assertEqual(pick(turn, "used", "ability"), used)


def duel(preset: str, rules: dict[str, Any] | None = None) -> Bout:
    fighter = {"power": 9, "stats": WALKS, "ai": "tactician"}
    story = {"story": guards_story()} if preset == "story-when-seen" else {}
    return Bout(preset, rules=rules, hero=unit(0, **fighter), foe=unit(4, **fighter, **story))


def numbers_in(value: Any, path: str) -> Iterator[tuple[str, float]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from numbers_in(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for place, inner in enumerate(value):
            yield from numbers_in(inner, f"{path}[{place}]")
    elif type(value) in (int, float):
        yield path, value


class LibraryTest(unittest.TestCase):
    def test_every_preset_is_valid_described_and_tested(self) -> None:
        done = cli("validate", *PRESETS.values())
        self.assertEqual((done.returncode, done.stderr, done.stdout.count(": valid\n")), (0, "", len(PRESETS)))
        for preset in PRESETS:
            book = read(preset)
            self.assertTrue(book["name"] and book["description"] and book["unitTypes"]["bearer"], preset)
            self.assertNotIn("formulas", book.get("rules", {}))
            self.assertTrue(any(name.startswith(f"test_{preset.replace('-', '_')}_") for name in dir(MechanicsTest)),
                            preset)

    def test_all_presets_agree_on_shared_names_and_play_in_one_battle(self) -> None:
        merged: dict[str, Any] = {"format": "sandtable-rulebook", "version": 2}
        for preset in PRESETS:
            book = read(preset)
            book["unitTypes"][preset] = book["unitTypes"].pop("bearer")
            book["stats"] = book.get("rules", {}).pop("stats", {})
            for section, entries in book.items():
                for name, entry in entries.items() if isinstance(entries, dict) else ():
                    self.assertEqual(merged.setdefault(section, {}).setdefault(name, entry), entry, preset)
        merged["rules"]["stats"] = merged.pop("stats")
        (FOLDER / "all.json").write_text(json.dumps(merged), encoding="utf-8")
        units = {preset: unit(place % 8, place // 8, power=9, type=preset, side=("party", "foes")[place % 2],
                              ai="tactician", stats=WALKS)
                 for place, preset in enumerate(PRESETS) if preset != "story-when-seen"}
        bout = Bout("thorns", ("." * 10,) * 8, {"turnLimit": 2 * len(units)}, **units)
        bout.encounter["rulebook"] = "all.json"
        self.assertGreater(len(set(pick(bout.play(), "triggered", "trait"))), 5)

    def test_every_number_can_be_swept(self) -> None:
        swept = set()
        for preset in PRESETS:
            numbers = {path: value for section, entries in read(preset).items() if isinstance(entries, dict)
                       for path, value in numbers_in(entries, section) if path not in swept}
            for path, value in numbers.items():
                with self.subTest(path):
                    points = duel(preset, {"turnLimit": 2}).result(
                        "sweep", "--vary", f"{path}={value}:{value}:1", "--runs", "1", "--threads", "1")["points"]
                    self.assertEqual([point["values"] for point in points], [{path: value}])
            swept |= numbers.keys()

    def test_a_swept_amount_or_named_number_changes_the_result(self) -> None:
        # The hero needs six hits and survives five, unless thorns or drain make up the difference.
        for preset, vary in ("thorns", "traits.thorns.triggers[0].effects[0].amount=0:2:2"), \
                            ("drain", "traits.drain.numbers.share=0:0.5:0.5"):
            bout = Bout(preset, hero=unit(0, power=9), foe=unit(1, power=10))
            points = bout.result("sweep", "--vary", vary, "--runs", "1")["points"]
            self.assertEqual([point["wins"]["party"] for point in points], [0, 1])


if __name__ == "__main__":
    unittest.main()
