package anchor

// A stray line is taken for a copy if this much of it, in percent, is also found elsewhere.
const originalShare = 75

// releaseStrays unpairs each single line that has left both its neighbours, and returns its offset
// in each version. It may have moved, or be a copy whose original was re-wrapped or edited where it
// stands; only the comparison of words can tell.
func (al *alignment) releaseStrays() (strays [][2]int) {
	old, now := &al.before, &al.after
	var lines []int
	for a := range old.tokens {
		if b := old.partner(a); b != unpaired && !old.tokens[a].stock &&
			al.partnerBeside(a, -1) != now.pairedBeside(b, -1) && al.partnerBeside(a, +1) != now.pairedBeside(b, +1) {
			lines = append(lines, a)
			strays = append(strays, [2]int{int(old.tokens[a].start), int(now.tokens[b].start)})
		}
	}
	for _, a := range lines {
		al.unpair(a)
	}
	return strays
}

// pairedBeside returns the nearest paired token in the direction of step, or the index off the end.
func (s *side) pairedBeside(i, step int) int {
	for i += step; s.free(i); {
		i += step
	}
	return i
}

func (al *alignment) partnerBeside(a, step int) int {
	if a = al.before.pairedBeside(a, step); a < 0 {
		return a
	}
	return al.partnerOrEnd(a)
}

// flipStrays changes the new side of each stray so that it equals nothing. A second call undoes it.
func (al *alignment) flipStrays(strays [][2]int) {
	now := &al.after
	for _, at := range strays {
		line := now.wholeLines(now.overlapping(at[1], at[1]+1))
		for b := line.from; b < line.to; b++ {
			now.tokens[b].hash = ^now.tokens[b].hash
		}
	}
}

// restoreStrays pairs again the released lines for which nothing better was found.
func (al *alignment) restoreStrays(strays [][2]int) {
	for _, at := range strays {
		line := al.before.wholeLines(al.before.overlapping(at[0], at[0]+1))
		r := run{line.from, al.after.overlapping(at[1], at[1]+1).from, line.size()}
		if al.before.pairedShare(line) < originalShare {
			for i := range r.n {
				al.unpair(r.a + i)
			}
			al.pair(r)
		}
	}
}
