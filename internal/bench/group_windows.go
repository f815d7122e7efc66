package bench

import (
	"os"
	"os/exec"
	"strconv"
)

func ownGroup(*exec.Cmd) {}

// killGroup ends a process with all that it has started.
func killGroup(leader *os.Process) {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(leader.Pid)).Run()
	_ = leader.Kill() // It has usually ended by now.
}

// killStragglers does nothing: Windows forgets the children of a process that
// has ended.
func killStragglers(*os.Process) {}
