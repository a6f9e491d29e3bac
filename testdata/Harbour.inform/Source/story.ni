"The Last Ferry" by Rejoinder

Include Foghorn by Rejoinder.

The Quay is a room. "Wet stones run down to the water. The ferry office is to the north."

The Ferry Office is north of the Quay. "A timetable curls on the wall. The quay is south."

The horn is in the Quay. It is fixed in place. The description of the horn is "Brass, with a plunger that asks to be pushed."

The ticket is in the Ferry Office. The description of the ticket is "Good for one crossing."

The timetable is scenery in the Ferry Office.

Table of Crossings
island	fare	stops
"Little Holm"	3	{"the lighthouse"}
"Great Holm"	5	{"the lighthouse", "Little Holm"}

Instead of examining the timetable (this is the timetable rule):
	repeat through the Table of Crossings:
		say "[island entry], by way of [stops entry]: [fare entry] pence.[line break]" (A).

Instead of pushing the horn (this is the calling the ferry rule):
	follow the foghorn rule;
	if the player carries the ticket:
		say "A lantern swings out of the fog. The ferry has come for you." (A);
		end the story saying "You are going home";
	otherwise:
		say "No ferry comes for a passenger with no ticket." (B).

The foghorn rule response (A) is "HOOOM, goes the horn."

The can't go that way rule response (A) is "Only water lies that way."

Test me with "west / push horn / north / x timetable / take ticket / south / push horn".
