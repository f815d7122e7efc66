package store

import (
	"maps"
	"slices"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// A choice keeps rows up to a filter's limit, dealt to the kinds in turn and passing
// over a kind that has run out. Each kind spreads its share over its bands.
type choice struct {
	Filter
	kinds map[puzzle.Kind]*spread // each keeps as many as if it were alone
	stock Census                  // what there is to choose from, if there is a limit
}

func (c *choice) of(kind puzzle.Kind) *spread {
	if c.kinds[kind] == nil {
		c.kinds[kind] = &spread{limit: c.Limit}
	}
	return c.kinds[kind]
}

// add offers the next row, and reports whether any later one could still be kept.
func (c *choice) add(kind puzzle.Kind, band rating.Band, seq int64) (more bool) {
	s := c.of(kind)
	if !s.wants(band) {
		return true
	}
	s.add(band, seq)
	if c.Limit <= 0 || s.kept < c.Limit {
		return true
	}
	for kind, bands := range c.stock {
		for band := range bands {
			if c.of(kind).wants(band) {
				return true
			}
		}
	}
	return false
}

// wanted returns the filter's condition, without the bands of its one kind that are full.
func (c *choice) wanted() condition {
	if c.AnyKind || len(c.Kinds) > 1 {
		return c.condition()
	}
	return c.of(c.Kind()).narrow(c.condition())
}

// seqs returns the rows that are kept, in order.
func (c *choice) seqs() (seqs []int64) {
	kinds, kept := slices.SortedFunc(maps.Keys(c.kinds), compareKinds), 0
	for _, s := range c.kinds {
		kept += s.kept
	}
	for ; c.Limit > 0 && kept > c.Limit; kept-- {
		last := c.kinds[kinds[0]]
		for _, kind := range kinds {
			if c.kinds[kind].kept >= last.kept {
				last = c.kinds[kind]
			}
		}
		last.dropLast()
	}
	for _, s := range c.kinds {
		seqs = append(seqs, slices.Concat(s.bands[:]...)...)
	}
	slices.Sort(seqs)
	return seqs
}

// A spread keeps rows up to a limit, dealt to the bands in turn from the easiest
// and passing over a band that has run out. A limit of 0 keeps all.
type spread struct {
	limit, kept int
	bands       [rating.Extreme + 1][]int64
}

// lastDealt returns the band that holds the row that would be dealt last.
func (s *spread) lastDealt() (last rating.Band) {
	for band := range s.bands {
		if len(s.bands[band]) >= len(s.bands[last]) {
			last = rating.Band(band)
		}
	}
	return last
}

func (s *spread) dropLast() {
	last := s.lastDealt()
	s.bands[last] = s.bands[last][:len(s.bands[last])-1]
	s.kept--
}

// wants reports whether the band's next row would be kept. Once it is false for
// a band, it stays so.
func (s *spread) wants(band rating.Band) bool {
	if s.limit <= 0 || s.kept < s.limit {
		return true
	}
	last := s.lastDealt()
	round, lastRound := len(s.bands[band])+1, len(s.bands[last])
	return round < lastRound || round == lastRound && band < last
}

// add keeps the next row of a band that it wants.
func (s *spread) add(band rating.Band, seq int64) {
	if s.limit > 0 && s.kept == s.limit {
		s.dropLast()
	}
	s.bands[band] = append(s.bands[band], seq)
	s.kept++
}

// narrow leaves the bands that are full out of a condition.
func (s *spread) narrow(c condition) condition {
	wanted := slices.DeleteFunc(rating.Bands(), func(band rating.Band) bool { return !s.wants(band) })
	if len(wanted) == 0 {
		return nothing
	}
	return c.andInBands(wanted)
}
