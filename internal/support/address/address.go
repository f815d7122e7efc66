// Package address reads the network addresses that servers listen on.
package address

import (
	"cmp"
	"errors"
	"net"
	"strconv"
	"strings"
)

// Parse reads an address to listen on: HOST:PORT, :PORT or PORT. With no
// host it is loopback, so that nothing faces the network unless asked to.
func Parse(text string) (string, error) {
	if !strings.Contains(text, ":") {
		text = ":" + text
	}
	host, port, err := net.SplitHostPort(text)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return "", errors.New("want HOST:PORT, such as 127.0.0.1:8080")
	}
	return net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port), nil
}
