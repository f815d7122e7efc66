package pipeline

import (
	"context"
	"slices"

	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/solver/grid"
)

// A stream is the shards of one source, and the quotas that draw on it.
//
// Those go through the shards in step. A puzzle that several of them find goes
// to the first, and which is first changes from shard to shard, so that a wide
// quota does not starve a narrow one.
type stream struct {
	source   string
	seed     uint64
	pace     shard.Pace
	starts   shard.Starts
	accounts []*account // those that have not ended
	places   int        // how many there were at first

	ctx    context.Context // of its shards; done once all its accounts have ended
	cancel context.CancelFunc

	claimed    map[grid.ID]bool // the puzzles that quotas have stored from the shard claimedIn
	claimedIn  uint64
	nextAtTick *haul // what was to be taken next at the collector's last tick
}

// taker returns the account whose turn it is.
func (s *stream) taker() *account {
	number := s.accounts[0].progress.NextShard
	for _, a := range s.accounts {
		number = min(number, a.progress.NextShard)
	}
	// The turn goes round all the places, so that it does not shift when an account ends.
	first := int(number % uint64(s.places))
	var taker *account
	for _, a := range s.accounts {
		if a.progress.NextShard == number && (taker == nil || taker.place < first && a.place >= first) {
			taker = a
		}
	}
	return taker
}

// claims returns the puzzles that quotas have stored from a shard, if it is the one being taken.
func (s *stream) claims(number uint64) map[grid.ID]bool {
	if s.claimed == nil || s.claimedIn != number {
		s.claimed, s.claimedIn = map[grid.ID]bool{}, number
	}
	return s.claimed
}

// grows reports whether the stream has starting puzzles.
func (s *stream) grows() bool { return len(s.starts.List) > 0 }

// most returns the highest value of any account.
func (s *stream) most(value func(*account) int64) (most int64) {
	for _, a := range s.accounts {
		most = max(most, value(a))
	}
	return most
}

// ahead returns how many shards are sent and not yet taken.
func (s *stream) ahead() int { return int(s.most((*account).ahead)) }

// takeTurn places the stream's next shard among those of all streams: the least
// goes first. So streams get equal shares of work, in an order that no clock sways.
func (s *stream) takeTurn() int64 { return s.most((*account).takeTurn) }

// sendTurn guesses what takeTurn will be for the first unsent shard.
func (s *stream) sendTurn() int64 { return s.most((*account).sendTurn) }

// wantsMore reports whether to send another shard. While the collector is
// crowded with results, only an account that has nothing coming gets one.
func (s *stream) wantsMore(crowded bool) bool {
	if crowded {
		return s.taker().ahead() == 0
	}
	return slices.ContainsFunc(s.accounts, (*account).wantsMore)
}

// send returns the earliest shard that an account wants, for all that want it,
// and counts it as in flight.
func (s *stream) send() shard.Shard {
	wanting := slices.DeleteFunc(slices.Clone(s.accounts), func(a *account) bool { return !a.wantsMore() })
	number := wanting[0].unsent
	for _, a := range wanting {
		number = min(number, a.unsent)
	}
	next := shard.Shard{Seed: s.seed, Number: number, Start: s.starts.For(number)}
	_, candidates := s.pace.Candidates(number)
	for _, a := range wanting {
		if a.unsent == number && len(next.Orders) < shard.MostOrders {
			next.Orders = append(next.Orders, a.order)
			a.unsent++
			a.awaited += int64(candidates)
		}
	}
	return next
}

func (s *stream) receive(from shard.Shard, result *shard.Result) {
	_, candidates := s.pace.Candidates(from.Number)
	for i := range from.Orders {
		key := from.Orders[i].Key()
		if j := slices.IndexFunc(s.accounts, func(a *account) bool { return a.quota.Key == key }); j >= 0 {
			s.accounts[j].receive(from.Number, candidates, &haul{Tally: &result.Tallies[i], result: result})
		}
	}
}
