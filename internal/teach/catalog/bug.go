package catalog

// If every empty cell has two candidates, and every missing digit two places in
// each house, then the candidates that one solution leaves are a second solution.
// So that state, the bivalue universal grave, is a deadly pattern (see deadly.go).

func (f *Finder) grave() bool {
	p := deadly{roof: f.Empty.Without(f.bivalue)}
	if !f.unique || !p.roof.Any() || !f.Seen(p.roof).Any() { // no type could use such a surplus
		return false
	}
	p.cells = p.roof
	for d := range f.AllDigits.All() {
		for h := range f.AllHouses.All() {
			places := f.In(h, d)
			if suspects := places.And(p.roof); places.Len() != 2 && suspects.Len() == 1 {
				p.surplus.Add(d.Set(), suspects)
				p.extra |= d.Set()
			}
		}
	}
	rest := f.Board
	rest.Remove(&p.surplus)
	if rest.Having(2) != f.Empty {
		return false
	}
	for d := range f.AllDigits.All() {
		for h := range f.AllHouses.All() {
			if f.In(h, d).Any() && rest.In(h, d).Len() != 2 {
				return false
			}
		}
	}
	return f.useDeadly(&p)
}
