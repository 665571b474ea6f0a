// Package metrics counts a service's work for Prometheus. No label holds a secret, a path or content.
package metrics

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Metrics belongs to one service.
type Metrics struct {
	registry  *prometheus.Registry
	labels    prometheus.Labels
	requests  *prometheus.HistogramVec
	decisions *prometheus.HistogramVec
}

// New returns empty metrics for the named service.
func New(service string) *Metrics {
	m := &Metrics{registry: prometheus.NewRegistry(), labels: prometheus.Labels{"service": service}}
	m.requests = prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name: "plannotator_request_seconds", Help: "Time to answer HTTP requests.", ConstLabels: m.labels,
		Buckets: prometheus.ExponentialBuckets(0.001, 4, 7),
	}, []string{"route", "status"})
	m.decisions = prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name: "plannotator_decision_seconds", Help: "Time from the start of a review to its decision.", ConstLabels: m.labels,
		Buckets: prometheus.ExponentialBuckets(5, 4, 7),
	}, []string{"decision"})
	m.registry.MustRegister(m.requests, m.decisions)
	return m
}

// Request records an answered request. route is the pattern, not the path.
func (m *Metrics) Request(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Observe(took.Seconds())
}

// Decision records the end of a review.
func (m *Metrics) Decision(outcome string, took time.Duration) {
	m.decisions.WithLabelValues(outcome).Observe(took.Seconds())
}

// LiveSessions adds a gauge that calls count on each scrape.
func (m *Metrics) LiveSessions(count func() int) {
	m.registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "plannotator_live_sessions", Help: "Reviews that wait for a decision.", ConstLabels: m.labels,
	}, func() float64 { return float64(count()) }))
}

// Handler serves the text exposition format.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{DisableCompression: true})
}
