// Marsh keeps the night desk, and his dog Bruno keeps the corridor behind it.
// Two paths turn Marsh hostile: threatening him, and offering money twice.
// Three get Bruno called off: a badge, the delivery, and the kettle.

VAR has_badge = false
VAR visitor = "friend"
VAR knows_of_delivery = false
VAR bribes = 0

=== start ===
Evening. The building shut at nine, {visitor}, and the dog does not know you.
-> hub

=== hub ===
+ [Who is expected tonight?]
    Only the boiler parts from Pellam's, and they are two hours late.
    ~ knows_of_delivery = true
    -> hub
+ [You look as if it has been a long shift.]
    -> long_shift
+ [Would twenty change anything?]
    -> bribe
+ [Move, or I will move you.]
    -> escalate_conflict
+ [Good night.]
    Mind the step. # exit_conversation
    Back again? -> hub
+ {knows_of_delivery} [I am from Pellam's. The van broke down.]
    About time. Boiler room is at the end of the corridor.
    -> let_through
+ {has_badge} [Here is my badge.]
    So it is. You might have led with that.
    -> let_through

=== long_shift ===
Eleven hours. My relief rang in sick, the heating has been off since Tuesday, and the only kettle that works is in the staff room, on the far side of a desk that I am not allowed to leave. I have read the fire notice so often that I could set it to music.
+ [I could put the kettle on for you.]
    Milk, no sugar. And I never saw you.
    -> let_through
+ [That is rough.]
    It is a living.
    -> hub

=== bribe ===
~ bribes += 1
{bribes == 1:
    I will pretend that I did not hear that. Once.
    -> hub
}
That was the second time.
-> escalate_conflict

=== let_through ===
Bruno! Bed. # calm:bruno # exit_conversation
-> passed

=== passed ===
Go on, before I think better of it. # exit_conversation
+ [Thank you.] -> passed

=== escalate_conflict ===
Right. You are leaving the hard way. # hostile
-> END
