package bench

import (
	"fmt"
	"os"
	"regexp"
	"unsafe"

	"golang.org/x/sys/unix"
)

// pin holds the calling thread on one CPU, and with it every process that it
// starts. It returns that CPU, or AllCPUs.
func pin(want CPU) (got CPU, unpin func(), err error) {
	if want == AllCPUs {
		return AllCPUs, func() {}, nil
	}
	got = want
	if want == OneCPU {
		got = currentCPU()
	}
	var before, only unix.CPUSet
	only.Set(int(got))
	err = unix.SchedGetaffinity(0, &before)
	if err == nil {
		err = unix.SchedSetaffinity(0, &only)
	}
	if err == nil {
		return got, func() {
			_ = unix.SchedSetaffinity(0, &before) // It was allowed a moment ago.
		}, nil
	}
	if want == OneCPU { // A sandbox may forbid it. The results say "not pinned".
		return AllCPUs, func() {}, nil
	}
	return 0, nil, fmt.Errorf("cannot run on CPU %d: %w", want, err)
}

// currentCPU is a better choice than a fixed one: the scheduler has just found
// it free, and two benchmarks at once will not pick the same.
func currentCPU() CPU {
	var cpu uint32
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&cpu)), 0, 0) // A failure leaves 0.
	return CPU(cpu)
}

func cpuModel() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // Without it the model is unknown.
	value := func(key string) string {
		if match := regexp.MustCompile(`(?m)^` + key + `\s*: (.+)$`).FindSubmatch(info); match != nil {
			return string(match[1])
		}
		return ""
	}
	switch {
	case value("cpu family") != "": // A virtual machine's name alone can be as vague as "AMD EPYC".
		return fmt.Sprintf("%s (family %s, model %s)", value("model name"), value("cpu family"), value("model"))
	case value("CPU part") != "":
		return fmt.Sprintf("ARM implementer %s, part %s", value("CPU implementer"), value("CPU part"))
	}
	return value("model name")
}
