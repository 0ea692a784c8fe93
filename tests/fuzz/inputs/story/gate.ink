INCLUDE acts\one.ink
INCLUDE ../out.ink // no
== gate ==
Halt! # speaker: guard # hostile
* [Pay] # calm # open: door
-> END
