package main

import (
	"math"
	"slices"
	"strconv"
)

// spread is the error in log time past which a sample counts for less and less.
// Some means include a player who left the clock running.
const spread = 0.3

// fit returns the weights, to three digits, that minimise the Cauchy loss of
// the errors in log time. It fits their logarithms, so that more work never
// means less time, by damped Gauss-Newton steps.
func fit(samples []sample) []float64 {
	weights := evenShares(samples)
	for range 500 {
		for i, change := range step(samples, weights) {
			weights[i] *= math.Exp(max(-0.5, min(0.5, change)))
		}
	}
	for i, w := range weights {
		weights[i], _ = strconv.ParseFloat(strconv.FormatFloat(w, 'g', 3, 64), 64) // reads what it wrote
	}
	return weights
}

// evenShares returns the weights at which each term explains as much time.
func evenShares(samples []sample) []float64 {
	weights := make([]float64, len(samples[0].terms))
	for i := range weights {
		var seconds, units float64
		for _, s := range samples {
			seconds, units = seconds+s.seconds, units+s.terms[i]
		}
		weights[i] = seconds / max(units, 1) / float64(len(weights))
	}
	return weights
}

// step returns the next change to the logarithm of each weight.
func step(samples []sample, weights []float64) []float64 {
	n := len(weights)
	normal := make([][]float64, n) // the normal equations, with their right side
	for i := range normal {
		normal[i] = make([]float64, n+1)
		normal[i][i] = 0.01 // the damping
	}
	for _, s := range samples {
		predicted := dot(weights, s.terms)
		miss := math.Log(s.seconds / predicted)
		trust := 1 / (1 + miss*miss/(spread*spread))
		for i, row := range normal {
			share := trust * weights[i] * s.terms[i] / predicted
			for j := range n {
				row[j] += share * weights[j] * s.terms[j] / predicted
			}
			row[n] += share * miss
		}
	}
	return solve(normal)
}

// solve solves positive definite equations by Gauss-Jordan elimination.
func solve(rows [][]float64) []float64 {
	for i, pivot := range rows {
		for j, row := range rows {
			if factor := row[i] / pivot[i]; j != i {
				for k := range row {
					row[k] -= factor * pivot[k]
				}
			}
		}
	}
	x := make([]float64, len(rows))
	for i, row := range rows {
		x[i] = row[len(rows)] / row[i]
	}
	return x
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// spearman returns the rank correlation of a measure with the players' times.
func spearman(samples []sample, measure func(sample) float64) float64 {
	a, b := ranks(samples, measure), ranks(samples, func(s sample) float64 { return s.seconds })
	return dot(a, b) / math.Sqrt(dot(a, a)*dot(b, b))
}

// ranks returns each sample's rank less the mean rank. Ties share their mean.
func ranks(samples []sample, measure func(sample) float64) []float64 {
	values := make([]float64, len(samples))
	for i, s := range samples {
		values[i] = measure(s)
	}
	sorted := slices.Sorted(slices.Values(values))
	for i, v := range values {
		below, _ := slices.BinarySearch(sorted, v)
		upTo, _ := slices.BinarySearch(sorted, math.Nextafter(v, math.Inf(1)))
		values[i] = float64(below+upTo-len(values)) / 2
	}
	return values
}
