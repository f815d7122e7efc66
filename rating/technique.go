package rating

import "fmt"

// A Technique is a kind of deduction. Store its id, which [Technique.String]
// gives, rather than its number.
type Technique uint8

// The techniques, in the order of the ladder. Unknown is none of them: it is
// the technique of a rating that no step reached.
const (
	Unknown Technique = iota
	HiddenSingle
	DirectPointing
	DirectHiddenPair
	NakedSingle
	DirectHiddenTriplet
	Pointing
	Claiming
	NakedPair
	XWing
	HiddenPair
	NakedTriplet
	Swordfish
	HiddenTriplet
	XYWing
	XYZWing
	UniqueRectangle
	UniqueLoop
	NakedQuad
	Jellyfish
	HiddenQuad
	BUG
	AlignedPairExclusion
	XCycle
	YCycle
	TurbotFish
	ForcingXChain
	BidirectionalCycle
	ForcingChain
	AlignedTripletExclusion
	Nishio
	CellForcingChains
	RegionForcingChains
	DynamicForcingChains
	DynamicForcingChainsPlus
	NestedForcingChains

	techniqueCount
)

// The highest score of a chain follows from the most nodes that it can have.
var techniques = [techniqueCount]struct {
	id              string
	lowest, highest Score
}{
	Unknown:                  {"unknown", MinScore, MaxScore},
	HiddenSingle:             {"hidden-single", 10, 15},
	DirectPointing:           {"direct-pointing", 17, 17},
	DirectHiddenPair:         {"direct-hidden-pair", 20, 20},
	NakedSingle:              {"naked-single", 23, 23},
	DirectHiddenTriplet:      {"direct-hidden-triplet", 25, 25},
	Pointing:                 {"pointing", 26, 26},
	Claiming:                 {"claiming", 28, 28},
	NakedPair:                {"naked-pair", 30, 30},
	XWing:                    {"x-wing", 32, 32},
	HiddenPair:               {"hidden-pair", 34, 34},
	NakedTriplet:             {"naked-triplet", 36, 36},
	Swordfish:                {"swordfish", 38, 38},
	HiddenTriplet:            {"hidden-triplet", 40, 40},
	XYWing:                   {"xy-wing", 42, 42},
	XYZWing:                  {"xyz-wing", 44, 44},
	UniqueRectangle:          {"unique-rectangle", 45, 48},
	UniqueLoop:               {"unique-loop", 46, 53},
	NakedQuad:                {"naked-quad", 50, 50},
	Jellyfish:                {"jellyfish", 52, 52},
	HiddenQuad:               {"hidden-quad", 54, 54},
	BUG:                      {"bug", 56, 62},
	AlignedPairExclusion:     {"aligned-pair-exclusion", 62, 62},
	XCycle:                   {"x-cycle", 65, 69},
	YCycle:                   {"y-cycle", 65, 75},
	TurbotFish:               {"turbot-fish", 66, 66},
	ForcingXChain:            {"forcing-x-chain", 67, 73},
	BidirectionalCycle:       {"bidirectional-cycle", 70, 80},
	ForcingChain:             {"forcing-chain", 70, 82},
	AlignedTripletExclusion:  {"aligned-triplet-exclusion", 75, 75},
	Nishio:                   {"nishio", 75, 85},
	CellForcingChains:        {"cell-forcing-chains", 80, 99},
	RegionForcingChains:      {"region-forcing-chains", 80, 99},
	DynamicForcingChains:     {"dynamic-forcing-chains", 85, 106},
	DynamicForcingChainsPlus: {"dynamic-forcing-chains-plus", 90, 111},
	NestedForcingChains:      {"nested-forcing-chains", 95, 158},
}

// Techniques returns every technique, in the order of the ladder.
func Techniques() []Technique {
	all := make([]Technique, 0, techniqueCount)
	for t := HiddenSingle; t < techniqueCount; t++ {
		all = append(all, t)
	}
	return all
}

// ParseTechnique returns the technique with that id, such as "x-wing". It
// reads "unknown" as [Unknown].
func ParseTechnique(id string) (Technique, error) {
	for t, technique := range techniques {
		if technique.id == id {
			return Technique(t), nil
		}
	}
	return Unknown, fmt.Errorf("unknown technique %q", id)
}

// String returns the technique's stable id: lower case, with hyphens.
func (t Technique) String() string {
	if t >= techniqueCount {
		return fmt.Sprintf("technique(%d)", uint8(t))
	}
	return techniques[t].id
}

// Range returns the bounds on the score of one step of the technique. A puzzle
// that needs the technique rates at least the lowest.
func (t Technique) Range() (lowest, highest Score) {
	if t >= techniqueCount {
		return 0, 0
	}
	return techniques[t].lowest, techniques[t].highest
}

// MarshalText returns the technique's id.
func (t Technique) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads what [ParseTechnique] reads.
func (t *Technique) UnmarshalText(text []byte) (err error) {
	*t, err = ParseTechnique(string(text))
	return err
}
