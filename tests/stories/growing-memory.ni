[Setting: inform]

Rule for printing the banner text: do nothing.

The Quay is a room.

Include (-
[ Grow size; @getmemsize size; size = size + 256; @setmemsize size size; return size == 0; ];
-).
To decide whether memory grows: (- Grow() -).

When play begins:
	repeat with N running from 1 to 9:
		if "rope" matches the regular expression "o.e", say N;
	if memory grows, say " Grown."
