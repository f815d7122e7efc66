package bench

import (
	"errors"
	"strconv"
)

// A CPU says where solvers run: on the CPU with that number, or as one of the
// constants says.
type CPU int

// The choices other than a number.
const (
	OneCPU  CPU = -1 // the one that the harness is on, where the system lets it choose
	AllCPUs CPU = -2
)

// ParseCPU reads "one", "all" or a number.
func ParseCPU(text string) (CPU, error) {
	switch text {
	case "one":
		return OneCPU, nil
	case "all":
		return AllCPUs, nil
	}
	n, err := strconv.ParseUint(text, 10, 10)
	if err != nil {
		return 0, errors.New("need one, all or the number of a CPU")
	}
	return CPU(n), nil
}

func (c CPU) String() string {
	switch c {
	case OneCPU:
		return "one"
	case AllCPUs:
		return "all"
	}
	return strconv.Itoa(int(c))
}
