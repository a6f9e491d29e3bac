Version 1 of Foghorn by Rejoinder begins here.

"A rule that is defined in Inter, and has responses all the same."

The foghorn rule translates into Inter as "FOGHORN_R" with
	"The horn sounds." (A),
	"The cliffs give it back." (B).

Include (-
Array foghorn_calls -> 'A' 'B';

[ FOGHORN_R i;
	for (i = 0: i < 2: i++) {
		FOGHORN_RM(foghorn_calls->i);
		new_line;
	}
	rfalse;
];
-).

Foghorn ends here.
