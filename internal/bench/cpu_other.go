//go:build !linux

package bench

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

func pin(want CPU) (got CPU, unpin func(), err error) {
	if want >= 0 {
		return 0, nil, errors.New("a CPU can be chosen only on Linux")
	}
	return AllCPUs, func() {}, nil
}

func cpuModel() string {
	if runtime.GOOS == "windows" {
		return os.Getenv("PROCESSOR_IDENTIFIER")
	}
	key := "hw.model"
	if runtime.GOOS == "darwin" {
		key = "machdep.cpu.brand_string"
	}
	name, _ := exec.Command("sysctl", "-n", key).Output() // Without it the model is unknown.
	return strings.TrimSpace(string(name))
}
