package export

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/storage/store"
)

// A chapter is what an export shows of a quota.
type chapter struct {
	name  string
	named bool // a person chose the name, so it is fit to print
	count int
}

func chaptersOf(quotas []order.Quota) (chapters []chapter) {
	for _, q := range quotas {
		chapters = append(chapters, chapter{name: q.Label(), named: q.Name != "", count: q.Count})
	}
	return chapters
}

// A share is one kind and band of a quota, and the rows that it has.
type share struct {
	quota  int
	filter store.Filter
	rows   []int64
}

// fillQuotas takes each quota's count, and no row twice.
func (x *exporter) fillQuotas(ctx context.Context) ([]pick, error) {
	var shares []*share
	for i, quota := range x.Quotas {
		for _, part := range quota.Shares() {
			filter := store.Filter{Order: part.Order, Runs: x.Filter.Runs, Limit: part.Count}
			shares = append(shares, &share{quota: i, filter: filter})
		}
	}
	filled, err := x.fillInTurn(ctx, shares)
	if err == nil && !filled {
		err = x.fillByMatching(ctx, shares)
	}
	if err != nil {
		return nil, err
	}
	var picks []pick
	found, wanted := make([]int, len(x.Quotas)), make([]int, len(x.Quotas))
	for _, s := range shares {
		found[s.quota] += len(s.rows)
		wanted[s.quota] += s.filter.Limit
		for _, seq := range s.rows {
			picks = append(picks, pick{seq: seq, quota: int32(s.quota)})
		}
	}
	var short []string
	for i, quota := range x.Quotas {
		if found[i] < wanted[i] {
			short = append(short, fmt.Sprintf("quota %d (%s) has %d of %d", i+1, quota.Label(), found[i], wanted[i]))
		}
	}
	if short != nil {
		return nil, fmt.Errorf("%w: %s", ErrShort, strings.Join(short, "; "))
	}
	return picks, nil
}

// fillInTurn lets each share take the oldest rows that are left. It stops at
// the first that falls short.
func (x *exporter) fillInTurn(ctx context.Context, shares []*share) (filled bool, err error) {
	taken := map[int64]bool{}
	for _, s := range shares {
		s.rows, err = x.take(ctx, x.narrowed(s.filter, taken))
		if err != nil || len(s.rows) < s.filter.Limit {
			return false, err
		}
		for _, seq := range s.rows {
			taken[seq] = true
		}
	}
	return true, nil
}

// fillByMatching fills the shares whenever the corpus can. Taking turns fails
// when a wide quota uses up rows that a narrow one after it cannot
// do without, as with "hard" and then "x-wing".
func (x *exporter) fillByMatching(ctx context.Context, shares []*share) error {
	total := 0
	for _, s := range shares {
		total += s.filter.Limit
	}
	// A share with as many rows to choose from as all shares want is never short.
	choices, counts := make([][]int64, len(shares)), make([]int, len(shares))
	for i, s := range shares {
		wide := x.narrowed(s.filter, nil)
		wide.Limit = total
		rows, err := x.take(ctx, wide)
		if err != nil {
			return err
		}
		choices[i], counts[i] = rows, s.filter.Limit
	}
	for i, rows := range match(choices, counts) {
		shares[i].rows = rows
	}
	return nil
}

// match gives each share up to its count of its choices, and no row to two. It
// finds a largest such matching by augmenting paths, and serves earlier shares first.
func match(choices [][]int64, counts []int) [][]int64 {
	m := matcher{untried: slices.Clone(choices), lost: make([][]int64, len(choices)), owner: map[int64]int{}}
	for share, count := range counts {
		for count > 0 && m.gain(share, make([]bool, len(choices))) {
			count--
		}
	}
	rows := make([][]int64, len(choices))
	for share := range rows {
		for _, seq := range choices[share] {
			if owner, ok := m.owner[seq]; ok && owner == share {
				rows[share] = append(rows[share], seq)
			}
		}
	}
	return rows
}

type matcher struct {
	untried [][]int64 // by share, the choices that it has not looked at
	lost    [][]int64 // by share, the choices that it has looked at and others own
	owner   map[int64]int
}

// gain gives a share one more row: a free one, or that of a share that can gain
// another in its place.
func (m *matcher) gain(share int, asked []bool) bool {
	asked[share] = true
	for len(m.untried[share]) > 0 {
		seq := m.untried[share][0]
		m.untried[share] = m.untried[share][1:]
		if _, owned := m.owner[seq]; !owned {
			m.owner[seq] = share
			return true
		}
		m.lost[share] = append(m.lost[share], seq)
	}
	for i, seq := range slices.Backward(m.lost[share]) {
		if owner := m.owner[seq]; !asked[owner] && m.gain(owner, asked) {
			m.owner[seq] = share
			m.lost[share] = slices.Delete(m.lost[share], i, i+1)
			m.lost[owner] = append(m.lost[owner], seq)
			return true
		}
	}
	return false
}
