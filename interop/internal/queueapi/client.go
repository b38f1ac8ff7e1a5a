// Package queueapi is a client of the example queue service.
package queueapi

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
)

// ErrNotFound means that there is no such queue.
var ErrNotFound = errors.New("no such queue")

// Settings are what a caller chooses. A nil field is left as it is.
type Settings struct {
	Region            string  `json:"region"`
	RetentionDays     *int64  `json:"retentionDays,omitempty"`
	Description       *string `json:"description,omitempty"`
	Password          *string `json:"password,omitempty"`
	DeadLetterQueueID *string `json:"deadLetterQueueId,omitempty"`
}

// A Queue as the service shows it: never with its password, and with its access key only when it is new.
type Queue struct {
	Settings

	ID        string `json:"id"`
	URL       string `json:"url"`
	AccessKey string `json:"accessKey"`
}

// A Client has the shape of the credentials' JSON.
type Client struct {
	Endpoint string `json:"endpoint"`
	Token    string `json:"token"`
}

// Create makes a queue.
func (c Client) Create(ctx context.Context, s Settings) (q Queue, err error) {
	err = c.call(ctx, http.MethodPost, "/queues", s, &q)
	return q, err
}

// Get reads a queue.
func (c Client) Get(ctx context.Context, id string) (q Queue, err error) {
	err = c.call(ctx, http.MethodGet, pathOf(id), nil, &q)
	return q, err
}

// Update changes a queue.
func (c Client) Update(ctx context.Context, id string, s Settings) error {
	return c.call(ctx, http.MethodPatch, pathOf(id), s, nil)
}

// Delete removes a queue.
func (c Client) Delete(ctx context.Context, id string) error {
	return c.call(ctx, http.MethodDelete, pathOf(id), nil, nil)
}

func pathOf(id string) string {
	return "/queues/" + url.PathEscape(id)
}

func (c Client) call(ctx context.Context, method, path string, in, out any) error {
	var body bytes.Buffer
	if in != nil {
		if err := json.NewEncoder(&body).Encode(in); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.Endpoint+path, &body)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+c.Token)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()

	answer, err := io.ReadAll(response.Body)
	switch {
	case err != nil:
		return err
	case response.StatusCode == http.StatusNotFound:
		return ErrNotFound
	case response.StatusCode >= http.StatusMultipleChoices:
		refusal := struct{ Error string }{"no reason given"}
		_ = json.Unmarshal(answer, &refusal)
		return fmt.Errorf("%s %s was answered with %d: %s", method, path, response.StatusCode, refusal.Error)
	case out == nil:
		return nil
	default:
		return json.Unmarshal(answer, out)
	}
}
