package store

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"sync"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A trait is something that a puzzle has, such as 24 clues or an x-wing on its
// path: a value, and in the low four bits what it is a value of.
type trait uint64

const (
	cluesTrait         trait = iota
	symmetryTrait            // a grid.Symmetry
	cluesAndERTrait          // clues<<8 | er
	effortStepTrait          // the effort over EffortStep
	effortTrait              // no value; it is counted once for each second
	raterTrait               // version<<1, and 1 if the rating was cut short
	hardestTrait             // a rating.Technique
	usedTrait                // a rating.Technique
	catalogTrait             // version<<1, and 1 if the rating was cut short
	simpleHardestTrait       // a catalog.Technique
	simpleUsedTrait          // a catalog.Technique

	traitBits = 4
)

func (t trait) of(value int) trait             { return trait(value)<<traitBits | t }
func (t trait) parts() (what trait, value int) { return t & (1<<traitBits - 1), int(t >> traitBits) }

// traitLayout changes whenever a stored trait would mean something else, as when
// a technique joins the catalogue. Tallies of another layout count as missing.
var traitLayout = sync.OnceValue(func() int64 {
	const version = 1
	layout := fmt.Append(nil, version, EffortStep, rating.Techniques(), simpleShelves)
	return int64(crc32.ChecksumIEEE(layout))
})

// traits holds how many puzzles have each trait.
type traits map[trait]int

func (counts traits) add(t trait, n int) { counts[t] += n }

// eachTrait calls count with each trait of a puzzle.
func eachTrait(p *schema.Row, count func(t trait, n int)) {
	clues, r := p.Puzzle.Clues(), &p.Rating
	count(cluesTrait.of(clues), 1)
	count(symmetryTrait.of(int(p.Symmetry)), 1)
	cutShort := 0
	if p.Puzzle.IsClassic() {
		if !r.Exact {
			cutShort = 1
		}
		count(cluesAndERTrait.of(clues<<8|int(r.ER)), 1)
		count(effortStepTrait.of(r.Effort/EffortStep), 1)
		count(effortTrait, r.Effort)
		count(raterTrait.of(p.RaterVersion<<1|cutShort), 1)
		count(hardestTrait.of(int(r.Technique)), 1)
		for technique := range schema.Counts(r) {
			count(usedTrait.of(int(technique)), 1)
		}
	}
	count(catalogTrait.of(p.CatalogVersion<<1|cutShort), 1)
	if p.Tagged() {
		count(simpleHardestTrait.of(int(p.Tags.Hardest)), 1)
		for technique := range schema.SimpleCounts(&p.Tags) {
			count(simpleUsedTrait.of(int(technique)), 1)
		}
	}
}

// addTrait counts n puzzles of a band that have a trait.
func (s *Summary) addTrait(band rating.Band, t trait, n int) {
	switch what, value := t.parts(); what {
	case cluesTrait:
		s.Clues[value] += n
		s.CluesInAll[band] += int64(value) * int64(n)
	case symmetryTrait:
		s.Symmetries[grid.Symmetry(value)] += n
	case cluesAndERTrait:
		er := rating.Score(value & 0xff)
		s.Ratings[er] += n
		s.CluesByER[CluesAndER{Clues: value >> 8, ER: er}] += n
	case effortStepTrait:
		countBand(s.EffortSteps, value*EffortStep, band, n)
	case effortTrait:
		s.Effort[band] += int64(n)
	case raterTrait:
		s.Inexact += value & 1 * n
		if value>>1 < rating.Version {
			s.Outdated += n
		}
	case hardestTrait:
		s.Hardest[rating.Technique(value)] += n
	case usedTrait:
		s.Used[rating.Technique(value)] += n
	case catalogTrait:
		if value&1 == 0 && value>>1 < catalog.Version {
			s.Untagged += n
		}
	case simpleHardestTrait:
		s.SimpleHardest[catalog.Technique(value)] += n
	case simpleUsedTrait:
		s.SimpleUsed[catalog.Technique(value)] += n
	}
}

// encode returns each trait and its count as varints, in order, and a checksum.
func (counts traits) encode() (data []byte) {
	for _, t := range slices.Sorted(maps.Keys(counts)) {
		data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(t)), uint64(counts[t]))
	}
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// decodeTraits calls count with what encode was given, and reports whether that was sound.
func decodeTraits(data []byte, count func(t trait, n int)) bool {
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return false
	}
	for data = data[:end]; len(data) > 0; {
		t, first := binary.Uvarint(data)
		if first <= 0 {
			return false
		}
		n, second := binary.Uvarint(data[first:])
		if second <= 0 {
			return false
		}
		count(trait(t), int(n))
		data = data[first+second:]
	}
	return true
}
