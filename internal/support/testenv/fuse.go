package testenv

import "context"

// A Fuse is a context that ends once it has been asked so many times, and so in
// the middle of a search.
type Fuse struct {
	context.Context
	Left int
}

// Err burns the fuse by one.
func (f *Fuse) Err() error {
	f.Left--
	if f.Left < 0 {
		return context.Canceled
	}
	return nil
}
