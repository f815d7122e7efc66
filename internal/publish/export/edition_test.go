package export

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/publish/exclude"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/rating"
)

func limit(count int, bands ...rating.Band) store.Filter {
	return store.Filter{Limit: count, Order: order.Order{Bands: bands}}
}

func quota(name string, count int, bands ...rating.Band) order.Quota {
	return order.Quota{Name: name, Count: count, Order: order.Order{Bands: bands}}
}

func TestAWideQuotaLeavesWhatANarrowOneNeeds(t *testing.T) {
	s := imported(t, storetest.Synthetic(0, 20)) // four of each band
	o := Options{Quotas: []order.Quota{quota("any", 16), quota("hard", 4, rating.Hard)}, Order: ByEffort}
	rows, ids := readCSV(t, write(t, s, "a.csv", o)), map[string]bool{}
	before := 0
	for i, row := range rows {
		ids[row["id"]] = true
		effort, _ := strconv.Atoi(row["effort"])
		if (row["quota"] == "hard") != (i >= 16) || (row["band"] == "hard") != (i >= 16) || effort < before && i != 16 {
			t.Errorf("row %d is %s, of quota %s, with an effort of %d after %d", i, row["band"], row["quota"], effort, before)
		}
		before = effort
	}
	if len(rows) != 20 || len(ids) != 20 {
		t.Errorf("got %d rows of %d puzzles", len(rows), len(ids))
	}
	o.Quotas[0] = quota("any", 17)
	_, err := Write(t.Context(), s, filepath.Join(t.TempDir(), "a.csv"), o)
	if !errors.Is(err, ErrShort) || !strings.HasSuffix(err.Error(), ": quota 2 (hard) has 3 of 4") {
		t.Errorf("got %v", err)
	}
}

// mostMatched tries every way to give each of the rows from row on to a share.
func mostMatched(choices [][]int64, counts []int, row, rows int64) int {
	if row == rows {
		return 0
	}
	most := mostMatched(choices, counts, row+1, rows)
	for share := range counts {
		if counts[share] > 0 && slices.Contains(choices[share], row) {
			counts[share]--
			most = max(most, 1+mostMatched(choices, counts, row+1, rows))
			counts[share]++
		}
	}
	return most
}

func TestMatchingIsAsLargeAsAnyAndSharesNoRow(t *testing.T) {
	const shares, rows = 4, 7
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		choices, counts := make([][]int64, shares), make([]int, shares)
		for share := range choices {
			counts[share] = 1 + random.IntN(3)
			for _, row := range random.Perm(rows)[:random.IntN(5)] {
				choices[share] = append(choices[share], int64(row))
			}
		}
		matched := match(choices, counts)
		for share, taken := range matched {
			foreign := func(row int64) bool { return !slices.Contains(choices[share], row) }
			if len(taken) > counts[share] || slices.ContainsFunc(taken, foreign) {
				t.Fatalf("%v for %v gave %v", choices, counts, matched)
			}
		}
		all := slices.Sorted(slices.Values(slices.Concat(matched...)))
		if want := mostMatched(choices, counts, 0, rows); len(all) != want || len(slices.Compact(all)) != want {
			t.Fatalf("%v for %v gave %v, want %d rows", choices, counts, matched, want)
		}
	}
}

func TestACalendarYearHasEveryDayOnce(t *testing.T) {
	o := Options{Start: time.Date(2027, time.January, 1, 0, 0, 0, 0, time.UTC), Order: AtRandom}
	for i := range daysInWeek {
		day, count := time.Weekday((i+1)%daysInWeek), 52
		if day == time.Friday {
			count++
		}
		o.Quotas = append(o.Quotas, quota(day.String(), count))
	}
	rows := readCSV(t, write(t, imported(t, storetest.Synthetic(0, 400)), "a.csv", o))
	for i, row := range rows {
		day := o.Start.AddDate(0, 0, i)
		if row["date"] != day.Format(time.DateOnly) || row["quota"] != day.Weekday().String() {
			t.Fatalf("day %d is %s, %s", i, row["quota"], row["date"])
		}
	}
	if len(rows) != 365 {
		t.Errorf("got %d days", len(rows))
	}
}

func TestTheUsedListKnowsEquivalentsAndKeepsItsNotes(t *testing.T) {
	puzzles, used := storetest.Real(t, 1), filepath.Join(t.TempDir(), "used.txt")
	shuffled := puzzles[0].Puzzle.Givens.Classic().Shuffled(rand.New(rand.NewPCG(1, 1)))
	equivalent := strings.ReplaceAll(shuffled.String(), ".", "0")
	old := "# Volume 1\r\n\r\n# An old Mac ends lines so.\r" + equivalent + "\tpage 6"
	must(t, os.WriteFile(used, []byte("\ufeff"+old), 0o600))
	exported := testenv.Lines(t, write(t, imported(t, puzzles), "a.txt", Options{Used: used}))
	want := "# Ninefold used list, version 2\n" + old + "\n"
	for i, line := range exported {
		want += fmt.Sprintf(`%s # {"edition":"edition-1","n":%d}`+"\n", line, i+1)
	}
	if got := string(read(t, used)); got != want || len(exported) != 4 {
		t.Errorf("the list is %q, and the export %q", got, exported)
	}
}

func TestAnExportKilledAsItFinishes(t *testing.T) {
	puzzles := storetest.Real(t, 1)
	s := imported(t, puzzles)
	for published, want := range map[bool]int{false: 5, true: 4} {
		folder := t.TempDir()
		used, staged := filepath.Join(folder, "used.txt"), filepath.Join(folder, "staged")
		must(t, os.WriteFile(staged, nil, 0o600))
		list, err := openUsed(t.Context(), used, t.Logf)
		must(t, err)
		first := &edition{listings: []exclude.Listing{{Puzzle: puzzles[0].Puzzle, Edition: "one", Number: 1}}}
		func() {
			defer func() { _ = recover() }()
			_ = list.commitWith(first, staged, func() error {
				if published {
					must(t, os.Remove(staged))
				}
				panic("killed")
			})
		}()
		list.close()

		exported := testenv.Lines(t, write(t, s, "a.txt", Options{Used: used}))
		left, _ := filepath.Glob(used + ".*")
		if got := fmt.Sprint(len(exported), len(testenv.Lines(t, used)), left); got != fmt.Sprint(want, 1+5, []string{}) {
			t.Errorf("published %t: the puzzles exported and listed, and the files left, are %s", published, got)
		}
	}
}

func TestImagesReplaceNoDatabase(t *testing.T) {
	s, folder := imported(t, storetest.Synthetic(0, 3)), t.TempDir()
	must(t, os.Rename(storetest.Create(t, nil), filepath.Join(folder, "2-solution.svg")))
	_, err := Write(t.Context(), s, filepath.Join(folder, "{n}.svg"), Options{})
	if left, _ := os.ReadDir(folder); err == nil || len(left) != 1 {
		t.Errorf("got %v, and the folder holds %v", err, left)
	}
	_, err = Write(t.Context(), s, filepath.Join(folder, "{n}.svg"), Options{Force: true})
	if left, _ := os.ReadDir(folder); err != nil || len(left) != 7 {
		t.Errorf("with force, got %v, and the folder holds %v", err, left)
	}
}

func TestTheCardKeepsUsersTextAsText(t *testing.T) {
	if got := code("a`<b>\n# c"); got != "`a'<b> # c`" {
		t.Errorf("got %s", got)
	}
	for rows, want := range map[int]string{999: "n<1K", 1000: "1K<n<10K", 99_999: "10K<n<100K", 2_000_000: "1M<n<10M"} {
		if got := sizeCategory(rows); got != want {
			t.Errorf("%d rows are %s, want %s", rows, got, want)
		}
	}
}
