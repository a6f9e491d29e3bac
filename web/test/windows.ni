"Windows"

The Chart Room is a room.

Include (-
Array window_event --> 4;
[ ShowWindows main grid side canvas;
	main = Glk($0022);
	grid = Glk($0023, main, $12, 1, 4, 0);
	side = Glk($0023, main, $21, 25, 3, 0);
	canvas = Glk($0023, main, $12, 5, 5, 0);
	Glk($002F, grid); print "Chart room";
	Glk($002F, side); print "In the margin^";
	Glk($00EA, canvas, $336699, 10, 10, 200, 60);
	Glk($002F, main);
	print "Open "; Glk($0100, 7); print "the hatch"; Glk($0100, 0); print ".^";
	Glk($0102, main); Glk($00C0, window_event);
	print "Link ", window_event-->2, ".^";
	Glk($00D2, main); Glk($00C0, window_event);
	print "Key ", (char) window_event-->2, ".^";
	Glk($00D4, canvas); Glk($00C0, window_event);
	print "Clicked.^";
	Glk($00D6, 100); Glk($00C0, window_event); Glk($00D6, 0);
	print "Time passed.^";
];
-).

To show the windows: (- ShowWindows(); -).

When play begins: show the windows.
