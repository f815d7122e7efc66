package bench

import (
	"os"
	"os/exec"
	"strconv"
	"time"
)

// hasCPUClock is false, since Windows counts CPU time in steps of 16 ms.
const hasCPUClock = false

var programStart = time.Now()

// threadTime stands in for the CPU time of the calling thread.
func threadTime() time.Duration { return time.Since(programStart) }

func ownGroup(*exec.Cmd) {}

// killGroup ends a process with all that it has started.
func killGroup(leader *os.Process) {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(leader.Pid)).Run()
	_ = leader.Kill() // It has usually ended by now.
}

// killStragglers does nothing: Windows forgets the children of a process that
// has ended.
func killStragglers(*os.Process) {}
