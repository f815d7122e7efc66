package progress

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestLogLines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		m := Start(&out, 30_000, "puzzles")
		m.Set(10_000, 30_000)
		m.Earlier(10_000)
		m.Add(5_000)
		time.Sleep(logInterval + time.Second)
		m.Set(10_003, 0)
		time.Sleep(logInterval)
		m.Forecast(1, 4)
		time.Sleep(logInterval)
		m.Stop()
		want := "15,000 of 30,000 puzzles, 1,000/s, 15s left\n10,003 puzzles, 0.3/s\n10,003 puzzles, 0.2/s, 1m0s left\n"
		if out.String() != want {
			t.Errorf("got %q, want %q", out.String(), want)
		}
	})
}

func TestShortJobIsSilent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		for _, screen := range []io.Writer{nil, &out} {
			m := start(&out, screen, 10, "puzzles")
			m.Add(10)
			m.Stop()
			m.Stop()
			if out.Len() > 0 {
				t.Errorf("printed %q", out.String())
			}
		}
	})
}

func TestBarGivesWayToLines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		m := start(&out, &out, 100, "puzzles")
		m.Add(50)
		time.Sleep(barInterval * 3 / 2)
		fmt.Fprintln(m, "a warning")
		m.Stop()
		bar := fmt.Sprintf("\r%-79s\r", "50% |██████████          | 50 of 100 puzzles, 250/s, 1s left")
		want := bar + fmt.Sprintf("\r%79s\r", "") + "a warning\n"
		if out.String() != want {
			t.Errorf("got  %q\nwant %q", out.String(), want)
		}
	})
}
