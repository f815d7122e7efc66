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

// techniques holds the id and the scores of each technique, in tenths. The
// highest score of a chain follows from the most nodes that it can have.
var techniques = [techniqueCount]struct {
	id              string
	lowest, highest Score
}{
	Unknown:                  {id: "unknown", lowest: MinScore, highest: MaxScore},
	HiddenSingle:             {id: "hidden-single", lowest: 10, highest: 15},
	DirectPointing:           {id: "direct-pointing", lowest: 17, highest: 17},
	DirectHiddenPair:         {id: "direct-hidden-pair", lowest: 20, highest: 20},
	NakedSingle:              {id: "naked-single", lowest: 23, highest: 23},
	DirectHiddenTriplet:      {id: "direct-hidden-triplet", lowest: 25, highest: 25},
	Pointing:                 {id: "pointing", lowest: 26, highest: 26},
	Claiming:                 {id: "claiming", lowest: 28, highest: 28},
	NakedPair:                {id: "naked-pair", lowest: 30, highest: 30},
	XWing:                    {id: "x-wing", lowest: 32, highest: 32},
	HiddenPair:               {id: "hidden-pair", lowest: 34, highest: 34},
	NakedTriplet:             {id: "naked-triplet", lowest: 36, highest: 36},
	Swordfish:                {id: "swordfish", lowest: 38, highest: 38},
	HiddenTriplet:            {id: "hidden-triplet", lowest: 40, highest: 40},
	XYWing:                   {id: "xy-wing", lowest: 42, highest: 42},
	XYZWing:                  {id: "xyz-wing", lowest: 44, highest: 44},
	UniqueRectangle:          {id: "unique-rectangle", lowest: 45, highest: 48},
	UniqueLoop:               {id: "unique-loop", lowest: 46, highest: 53},
	NakedQuad:                {id: "naked-quad", lowest: 50, highest: 50},
	Jellyfish:                {id: "jellyfish", lowest: 52, highest: 52},
	HiddenQuad:               {id: "hidden-quad", lowest: 54, highest: 54},
	BUG:                      {id: "bug", lowest: 56, highest: 62},
	AlignedPairExclusion:     {id: "aligned-pair-exclusion", lowest: 62, highest: 62},
	XCycle:                   {id: "x-cycle", lowest: 65, highest: 69},
	YCycle:                   {id: "y-cycle", lowest: 65, highest: 75},
	TurbotFish:               {id: "turbot-fish", lowest: 66, highest: 66},
	ForcingXChain:            {id: "forcing-x-chain", lowest: 67, highest: 73},
	BidirectionalCycle:       {id: "bidirectional-cycle", lowest: 70, highest: 80},
	ForcingChain:             {id: "forcing-chain", lowest: 70, highest: 82},
	AlignedTripletExclusion:  {id: "aligned-triplet-exclusion", lowest: 75, highest: 75},
	Nishio:                   {id: "nishio", lowest: 75, highest: 85},
	CellForcingChains:        {id: "cell-forcing-chains", lowest: 80, highest: 99},
	RegionForcingChains:      {id: "region-forcing-chains", lowest: 80, highest: 99},
	DynamicForcingChains:     {id: "dynamic-forcing-chains", lowest: 85, highest: 106},
	DynamicForcingChainsPlus: {id: "dynamic-forcing-chains-plus", lowest: 90, highest: 111},
	NestedForcingChains:      {id: "nested-forcing-chains", lowest: 95, highest: 158},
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
