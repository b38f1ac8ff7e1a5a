// Package armapi calls Azure Resource Manager by resource ID.
package armapi

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
)

// ErrNotFound is ARM's 404.
var ErrNotFound = errors.New("not found")

const (
	throttledRetries = 3
	idleConnections  = 100
)

// An Account is a service principal, and the cloud that it is in.
type Account struct {
	TenantID, ClientID, ClientSecret, SubscriptionID string
	ResourceManager, Authority, CABundle             string
}

// A Client keeps its token and its connections.
type Client struct {
	origin string
	http   *http.Client
}

type reply struct {
	status int
	header http.Header
	body   []byte
}

// New returns a client that trusts the account's certificates and no others.
func New(a Account) *Client {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(a.CABundle))
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, MaxIdleConnsPerHost: idleConnections}
	tokens := clientcredentials.Config{
		ClientID:     a.ClientID,
		ClientSecret: a.ClientSecret,
		TokenURL:     a.Authority + "/" + a.TenantID + "/oauth2/v2.0/token",
		Scopes:       []string{a.ResourceManager + "/.default"},
		AuthStyle:    oauth2.AuthStyleInParams,
	}
	ctx := context.WithValue(context.Background(), oauth2.HTTPClient, &http.Client{Transport: transport})
	return &Client{origin: a.ResourceManager, http: tokens.Client(ctx)}
}

// Call makes one request, and returns the answer's body.
func (c *Client) Call(ctx context.Context, method, path, apiVersion string) ([]byte, error) {
	r, err := c.send(ctx, method, c.url(path, apiVersion), nil)
	return r.body, err
}

// Write makes a request, and follows the operation that it starts, if any, to its end.
func (c *Client) Write(ctx context.Context, method, id, apiVersion string, body []byte) error {
	r, err := c.send(ctx, method, c.url(id, apiVersion), body)
	if err != nil {
		return err
	}
	if url := r.header.Get("Azure-AsyncOperation"); url != "" {
		return c.follow(ctx, r, url, operationEnded)
	}
	if r.status == http.StatusAccepted {
		return c.follow(ctx, r, r.header.Get("Location"), locationEnded)
	}
	if method == http.MethodPut && Busy(r.body) {
		return c.follow(ctx, r, c.url(id, apiVersion), func(r reply) (bool, error) { return !Busy(r.body), nil })
	}
	return nil
}

func (c *Client) follow(ctx context.Context, r reply, url string, ended func(reply) (bool, error)) (err error) {
	for done := false; !done && err == nil; {
		if err = wait(ctx, r); err != nil {
			return err
		}
		if r, err = c.send(ctx, http.MethodGet, url, nil); err != nil {
			return err
		}
		done, err = ended(r)
	}
	return err
}

// send waits out a 429 a few times, as Azure's SDKs do.
func (c *Client) send(ctx context.Context, method, url string, body []byte) (reply, error) {
	for retries := 0; ; retries++ {
		r, err := c.sendOnce(ctx, method, url, body)
		switch {
		case err != nil || r.status < http.StatusMultipleChoices:
			return r, err
		case r.status == http.StatusNotFound:
			return r, fmt.Errorf("%w: %s", ErrNotFound, r.body)
		case r.status != http.StatusTooManyRequests || retries == throttledRetries:
			return r, fmt.Errorf("ARM answered %d: %s", r.status, r.body)
		}
		if err := wait(ctx, r); err != nil {
			return r, err
		}
	}
}

func (c *Client) sendOnce(ctx context.Context, method, url string, body []byte) (reply, error) {
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return reply{}, err
	}
	if request.URL.Scheme+"://"+request.URL.Host != c.origin {
		return reply{}, fmt.Errorf("%s is outside %s", request.URL.Host, c.origin)
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	return reply{response.StatusCode, response.Header, answer}, err
}

func (c *Client) url(path, apiVersion string) string {
	return c.origin + path + "?api-version=" + apiVersion
}

func wait(ctx context.Context, r reply) error {
	seconds, _ := strconv.Atoi(r.header.Get("Retry-After"))
	select {
	case <-time.After(time.Duration(cmp.Or(seconds, 1)) * time.Second):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
