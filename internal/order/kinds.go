package order

import (
	"fmt"
	"slices"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
)

// Required returns the techniques that a puzzle must use or need, by the
// catalogue's names.
func (o *Order) Required() []catalog.Technique {
	required := slices.Clone(o.SimpleTechniques)
	for _, technique := range o.Techniques {
		required = append(required, catalog.Of(technique))
	}
	if o.Needs != catalog.Unknown {
		required = append(required, o.Needs)
	}
	return required
}

// BandRange returns the lowest and the highest band of a variant that meets the
// share. A variant's band is the highest among its steps.
func (o *Order) BandRange() (floor, ceiling rating.Band) {
	floor, ceiling = rating.Easy, rating.Extreme
	if len(o.Bands) > 0 {
		floor, ceiling = slices.Min(o.Bands), slices.Max(o.Bands)
	}
	for _, technique := range o.Required() {
		floor = max(floor, technique.Band())
	}
	if !o.hasHardest() || o.AnyKind || len(o.Kinds) > 1 {
		return floor, ceiling
	}
	// The catalogue is not in the order of bands.
	lowest, highest := rating.Extreme, rating.Easy
	for _, technique := range catalog.For(o.Kind()) {
		if o.MaxHardest == catalog.Unknown || technique <= o.MaxHardest {
			highest = max(highest, technique.Band())
		}
		if o.inStretch(technique) {
			lowest = min(lowest, technique.Band())
		}
	}
	return max(floor, lowest), min(ceiling, highest)
}

// inStretch reports whether a technique may be the hardest.
func (o *Order) inStretch(technique catalog.Technique) bool {
	return technique >= o.MinHardest && (o.MaxHardest == catalog.Unknown || technique <= o.MaxHardest)
}

// checkKind refuses the bands and techniques that a share's kind does not have.
func (o *Order) checkKind() error {
	if o.AnyKind {
		return nil
	}
	kind := o.Kind()
	bands, techniques := catalog.Bands(kind), catalog.For(kind)
	if len(o.Bands) > 0 && !slices.Contains(bands, o.Bands[0]) {
		return keyErrorf("band", "no puzzle of kind %v is %v: choose from %s", kind, o.Bands[0], join(bands))
	}
	for _, technique := range o.Required() {
		if !technique.Fits(kind) {
			return fmt.Errorf("no puzzle of kind %v takes %v: choose from %s", kind, technique, join(techniques))
		}
	}
	if !slices.ContainsFunc(techniques, o.inStretch) {
		return keyErrorf("hardest", "no puzzle of kind %v takes %s: choose from %s", kind, o.hardestText(), join(techniques))
	}
	if floor, ceiling := o.BandRange(); floor > ceiling && !kind.IsClassic() {
		return fmt.Errorf("no puzzle is %q: some of those words make it %v or harder, and others %v or easier",
			o, floor, ceiling)
	}
	return nil
}
