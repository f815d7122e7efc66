package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
)

func TestTheTimerFiresOnTheNightsThatTheClocksChange(t *testing.T) {
	analyze := testenv.Program(t, "systemd-analyze")
	timer := strings.Join(testenv.Lines(t, "systemd/ninefold.timer"), "\n")
	calendar := regexp.MustCompile(`(?m)^OnCalendar=(.*)`).FindStringSubmatch(timer)[1]
	zones := []string{
		"America/New_York", "America/Nuuk", "America/Santiago", "Europe/Berlin", "Europe/Helsinki", "Europe/London",
		"Pacific/Chatham",
	}
	for _, zone := range zones {
		cmd := exec.Command(analyze, "calendar", "--base-time=2027-01-01 00:00", "--iterations=365", calendar)
		cmd.Env = append(os.Environ(), "TZ="+zone)
		listing, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		last := regexp.MustCompile(`#365: \w+ (\S+)`).FindSubmatch(listing)
		if last == nil || string(last[1]) != "2027-12-31" {
			t.Errorf("in %s, the 365th night of 2027 is %q", zone, last)
		}
	}
}

func TestEachSettingFitsTheUnits(t *testing.T) {
	settings := strings.Join(testenv.Lines(t, "systemd/default"), "\n")
	for _, unit := range []string{"server", "worker"} {
		text := strings.Join(testenv.Lines(t, "systemd/ninefold-"+unit+".service"), "\n")
		name := "SUDOKU_" + strings.ToUpper(unit) + "_METRICS_ADDR"
		fallback := regexp.MustCompile(`Environment=(` + name + `=.*)`).FindStringSubmatch(text)
		if fallback == nil || !strings.Contains(text, "${"+name+"}") || !strings.Contains(settings, fallback[1]) {
			t.Errorf("the %s's unit and the settings do not agree on %s", unit, name)
		}
	}
	if !strings.Contains(settings, "SUDOKU_METRICS_FILE=/var/lib/ninefold/") {
		t.Error("the metrics file is not in the one folder that the units' user can write")
	}
}
