package rating

// labour counts what takes a person's time.
type labour struct{ search int }

func (l *labour) scan(empty, found cellSet, _ Score) { l.search += empty.len() }

func (l *labour) step(empty cellSet, s Score) { l.search += empty.len() * int(s) / 10 }

func (l *labour) seconds() int { return 30 + l.search/2 }
