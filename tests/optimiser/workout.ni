"Workout" by Rejoinder

[Calls each routine that has an intrinsic with arguments drawn at random, and prints all that comes of it.]

[> take red ball / x it / take all / drop me, lamp and box / put two pebbles in box / x blue. x them]
[> n / s / take xyzzy / TAKE BrAsS LaMp / get ball / blue / x oar of ash / undo / jump / g / x seven / wave]
[> x lamp / x it tag / x him tag / x her tag / x them tag / x me tag / take tag it]

The Quay is a room. The Shed is north of the Quay. The Loft is above the Shed. The Yard is east of the Quay.
The Harbour is a region. The Quay and the Yard are in the Harbour.
A ball is a kind of thing. A ball has a number called bounce. A ball can be burst.
The red ball and the blue ball are balls in the Quay. The brass lamp is in the Quay. The lamp has a number called oil.
The box is an open container in the Quay. A pebble is a kind of thing. Four pebbles are in the Quay.
The wick is part of the lamp. The sky is a backdrop in the Quay.
The oar is in the Quay. Understand "oar of ash" as the oar. The keeper is a man in the Shed.

Liking relates various things to various things. The verb to like means the liking relation.
Mooring relates balls to each other. The verb to moor means the mooring relation.
Scoring relates various things to various numbers. The verb to earn means the scoring relation.
Pricing relates various things to one number. The verb to cost means the pricing relation.
Ranking relates various numbers to one thing. The verb to pick means the ranking relation.

When play begins:
	let the load be a list of things;
	repeat with T running through things:
		add T to the load;
		now T earns 3;
		now T costs the number of entries in the load;
		now the number of entries in the load picks T;
	say "[list of things that relate to 3 by the scoring relation].";
	repeat with T running through things:
		let the price be the number to which T relates by the pricing relation;
		say "[T] [price] [thing to which the price relates by the ranking relation], ".

Lotting relates one number to various things. The verb to lot means the lotting relation.
Tagging relates one number to one thing. The verb to mark means the tagging relation.

When play begins:
	let the count be 0;
	repeat with T running through things:
		increment the count;
		now the count lots T;
		now the count marks T;
	repeat with T running through things:
		say "[number that relates to T by the lotting relation] [number that relates to T by the tagging relation], ".

The tag is in the Quay. Understand "it" and "him" and "her" and "them" and "me" as the tag.

Table of Soundings
depth (number)	mark (thing)	note (text)
3	lamp	"three"
--	oar	--
5	--	"five"
with 9 blank rows

To decide which object is anything at all: (- AnyObject() -).
To decide which text is a scrap of (letters - text) up to (limit - number):
	let scrap be "";
	repeat with count running from 1 to a random number from 0 to limit:
		let place be a random number from 1 to the number of characters in letters;
		now scrap is "[scrap][character number place in letters]";
	decide on scrap.

Table of Pieces
piece
"a"
"ab"
"B"
"é"
"\b"
"\B"
"(a|b)"
"(ab|\bb|c)"
"(?:b)"
"((a|c)b|a)"
"(a*b|c)"
"(?i)"
"(?=a)"
"a+"
"b?"
"."
"\s"
"$"
"(^a|b)"
"(a|)"
"(a)\1"
"("

To try patterns:
	repeat with round running from 1 to 300:
		let pattern be "";
		repeat with count running from 1 to a random number from 1 to 3:
			choose a random row in the Table of Pieces;
			now pattern is "[pattern][piece entry]";
		let subject be a scrap of "aabbcAB é." up to 14;
		say "[pattern] in '[subject]' ([number of characters in subject]): ";
		if subject matches the regular expression pattern:
			say "[text matching regular expression]/[text matching subexpression 1]";
		if subject matches the regular expression pattern, case insensitively:
			say " ~[text matching regular expression]/[text matching subexpression 2]";
		say " [number of times subject matches the text pattern]";
		replace the regular expression pattern in subject with "<\0>";
		say " [subject][line break]".

To try long values:
	let long be "";
	let tallies be a list of numbers;
	repeat with round running from 1 to 60:
		let more be a scrap of "xyzλ" up to 40;
		now long is "[long][more]";
		let tally be a random number from -9 to 999;
		add tally to tallies;
		let place be a random number from 0 to 900;
		let other be a random number from 1 to round;
		say "[number of characters in long] [character number place in long] [entry other in tallies] ".

To try tables:
	repeat with round running from 1 to 200:
		choose row a random number from 1 to 12 in the Table of Soundings;
		let choice be a random number from 1 to 5;
		if choice is 1, blank out the whole row;
		if choice is 2, now the depth entry is a random number from 1 to 6;
		if choice is 3, now the mark entry is a random thing;
		if choice is 4, blank out the mark entry;
		let sought be a random number from 1 to 6;
		if there is a mark corresponding to a depth of sought in the Table of Soundings, say "m";
		if there is a depth of sought in the Table of Soundings or a random chance of 1 in 20 succeeds:
			choose the row with a depth of sought in the Table of Soundings;
			say "d";
		if there is a note of "three" in the Table of Soundings, say "t";
		say "[number of filled rows in the Table of Soundings] ".

To try properties:
	repeat with round running from 1 to 150:
		let item be anything at all;
		if item provides the property bounce, say "b";
		if item is a ball, say "B";
		if item is not nothing and a random chance of 1 in 2 succeeds:
			now the bounce of item is round;
			now item is burst;
			say "[bounce of item] [oil of item] [printed name of item][if item is burst]![end if] ";
		if item is a room and item is adjacent to a random room, say "a";
		now a random thing likes a random thing;
		if a random chance of 1 in 9 succeeds, now a random ball moors a random ball;
		if item likes a random thing, say "l";
		if a random room encloses item, say "e";
		if item moors a random ball, say "m".

Instead of waving hands: say "The workout is over."

To try the parser: (- TryParser(); -).

When play begins:
	try patterns;
	try long values;
	try tables;
	try properties.

After examining: say "Seen [the noun]."

Every turn:
	try the parser;
	if we have taken the lamp, say "Lamp.";
	if we have jumped, say "Jumped."

Include (-
[ AnyObject count item;
	count = random(60);
	objectloop (item ofclass Object) if (--count == 0) return item;
	return nothing;
];

[ TryParser round item word place;
	@push wn;
	for (round = 0 : round < 40 : round++) {
		wn = random(6) - 2;
		item = AnyObject();
		print Refers(item, wn), " ";
		word = NounWord();
		if (word >= 0 && word < 128) print word; else print (address) word;
		wn--;
		word = NextWord();
		print " ", wn, " ", WordInProperty(word, item, name), " ", NumberWord(word), " ";
		print VM_UpperToLowerCase(random(255)), " ", FindAction(random(120) - 2), " ";
		UnpackGrammarLine(#grammar_table-->random(#grammar_table-->0) + 1);
		print action_to_be, action_reversed, params_wanted, found_ttype;
		for (place = 0 : place < 6 : place++) print line_ttype-->place, line_token-->place == ENDIT_TOKEN;
		new_line;
	}
	@pull wn;
];
-).
