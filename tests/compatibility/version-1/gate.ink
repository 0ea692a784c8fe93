INCLUDE weather.ink
VAR toll = 0
VAR badge = false
LIST wares = rope, lamp, salt

-> gate

=== gate ===
~ toll = RANDOM(1, 1000)
{weather()} The toll is {toll}, or some {LIST_RANDOM(LIST_ALL(wares))}.
-> hub

=== hub ===
+ [Ask again] I said {toll}. -> hub
+ {badge} [Show the badge] Down, boy. # calm:hound # speaker:porter
  -> hub
+ [Leave] # exit_conversation
  Mind the step.
  -> hub
+ [Wave] Off you go. # exit_conversation
  You were told. # hostile
  -> END
+ [Threaten # hostile:hound] So be it. # hostile
  -> END
