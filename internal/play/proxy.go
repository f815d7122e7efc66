package play

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// ParseProxies reads addresses and networks, separated by commas:
// "127.0.0.1,10.0.0.0/8".
func ParseProxies(list string) ([]netip.Prefix, error) {
	var proxies []netip.Prefix
	for _, text := range strings.Fields(strings.ReplaceAll(list, ",", " ")) {
		network, err := netip.ParsePrefix(text)
		if address, ok := parseAddress(text); ok {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("%q is neither an IP address nor a network such as 10.0.0.0/8", text)
		}
		proxies = append(proxies, network)
	}
	return proxies, nil
}

// parseAddress reads an address with or without a port.
func parseAddress(text string) (netip.Addr, bool) {
	text = strings.TrimSpace(text)
	address, err := netip.ParseAddr(text)
	if withPort, portErr := netip.ParseAddrPort(text); portErr == nil {
		address, err = withPort.Addr(), nil
	}
	return address.Unmap().WithZone(""), err == nil
}

// clientAddress returns what a request's rate limits count against. Each proxy
// appends its peer to X-Forwarded-For, so the client is the last address that
// is not a trusted proxy; anything before it is the client's own claim.
func clientAddress(r *http.Request, trusted []netip.Prefix) string {
	client, _ := parseAddress(r.RemoteAddr)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		previous, ok := parseAddress(hop)
		if !ok || !slices.ContainsFunc(trusted, func(p netip.Prefix) bool { return p.Contains(client) }) {
			break
		}
		client = previous
	}
	if client.Is6() {
		// One subscriber holds a whole /64.
		return netip.PrefixFrom(client, 64).Masked().String()
	}
	return client.String()
}

// overTLS believes any peer: a client that lies only makes its own cookie
// stricter.
func overTLS(r *http.Request) bool {
	scheme, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Proto"), ",")
	return r.TLS != nil || strings.EqualFold(strings.TrimSpace(scheme), "https") ||
		r.Header.Get("Origin") == "https://"+r.Host
}
