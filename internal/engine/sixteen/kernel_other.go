//go:build !amd64 || purego

package sixteen

var fastest = portable
