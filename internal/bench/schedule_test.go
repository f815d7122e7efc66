package bench

import (
	"strings"
	"testing"
	"time"
)

// scheduled returns a harness that has calibrated some programs on five sets,
// and the notices that it gave.
func scheduled(limit time.Duration, programs ...*entrant) (h *harness, notices *strings.Builder) {
	notices = new(strings.Builder)
	h = &harness{Config: Config{
		Rounds: DefaultRounds, Time: limit, Timeout: DefaultTimeout,
		Log: notices,
	}}
	for range 5 {
		c := h.newContest(&Set{Name: "hard"}, First, programs)
		for _, who := range c.contestants {
			who.calibrated = true
		}
		h.contests = append(h.contests, c)
	}
	for _, c := range h.contests {
		c.chooseRounds()
	}
	h.started = time.Now()
	h.schedule()
	return h, notices
}

func pacedProgram(name string, startUp, pace time.Duration) *entrant {
	s := &Solver{Name: name, program: program{name}}
	return &entrant{Solver: s, mode: First, startUp: startUp, lastPace: pace.Seconds()}
}

func TestTurnsFitTheTime(t *testing.T) {
	python := pacedProgram("python", 20*time.Millisecond, 5*time.Millisecond)
	h, notices := scheduled(time.Minute, python, python, pacedProgram("c", time.Millisecond, 10*time.Microsecond))
	if total := h.forecast().total; total > time.Minute || total < 40*time.Second || notices.Len() > 0 {
		t.Errorf("turns of %v take %v, with the notices %q", h.turn, total, notices)
	}

	// Time that was lost is made up.
	before := h.turn
	h.started = h.started.Add(-30 * time.Second)
	h.schedule()
	if h.turn > before*6/10 || h.forecast().total > 30*time.Second || notices.Len() > 0 {
		t.Errorf("turns went from %v to %v, with the notices %q", before, h.turn, notices)
	}
}

func TestAnOverrunIsToldOnceWithItsCause(t *testing.T) {
	h, notices := scheduled(2*time.Second, pacedProgram("java", 199*time.Millisecond, 1800*time.Millisecond))
	h.schedule()
	const want = "about 1m32s, not 2s: 45 runs are to come, and the slowest solver, java, " +
		"needs 199 ms to start and 1.80 s for a puzzle of hard."
	if strings.Count(notices.String(), "\n") != 1 || !strings.Contains(notices.String(), want) {
		t.Errorf("got %q", notices)
	}
}

func TestASlowSolverLeavesTheOthersSomeTime(t *testing.T) {
	h, _ := scheduled(6*time.Second, pacedProgram("slow", 0, time.Second), pacedProgram("fast", 0, time.Microsecond))
	if puzzles := h.affords(h.contests[0].contestants[1]); puzzles < 5000 {
		t.Errorf("the fast solver gets %v puzzles a turn", puzzles)
	}
}
