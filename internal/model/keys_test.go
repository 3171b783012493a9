package model

import (
	"slices"
	"testing"
)

var projectKeys = Config{
	CredentialKeys: []string{"X-Tenant-Stamp", "refresh_token"},
	BenignKeys:     []string{"game_token"},
	EnvelopeKeys:   []string{"hop"},
}

func TestKey(t *testing.T) {
	index := newIndex(t, projectKeys, false)
	for key, want := range map[string]KeySet{
		"X-Request-Id": 0, "max_tokens": 0, "Game-Token": 0,
		"authorization": 1 << 0, "x_api_key": 1 << 2,
		"X-Vault-Token": OtherKeys, "Refresh-Token": OtherKeys, "xTenantStamp": ProjectKeys,
	} {
		if got, nested := index.Key(key); got != want || nested {
			t.Errorf("%s: got %08b, nested %t; want %08b", key, got, nested, want)
		}
	}
	for _, key := range []string{"Hop", "callContext"} {
		if got, nested := index.Key(key); got != 0 || !nested {
			t.Errorf("%s: got %08b, nested %t; want a nested envelope", key, got, nested)
		}
	}
}

func TestEachWellKnownKeyHasItsOwnBit(t *testing.T) {
	index := newIndex(t, Config{}, false)
	for i, key := range WellKnownKeys() {
		if got, _ := index.Key(key); got != 1<<i || got&(OtherKeys|ProjectKeys) != 0 {
			t.Errorf("%s: got %08b, want bit %d", key, got, i)
		}
	}
}

func TestOnlyKeysThatTheRuntimeMissesAreProjectKeys(t *testing.T) {
	index := newIndex(t, projectKeys, false)
	if got := index.ProjectKeys(); !slices.Equal(got, []string{"X-Tenant-Stamp"}) {
		t.Errorf("got %q", got)
	}
	if index.EnvelopeKeys()&ProjectKeys == 0 || newIndex(t, Config{}, false).EnvelopeKeys()&ProjectKeys != 0 {
		t.Error("an envelope must hold project keys if and only if some are configured")
	}
}

func TestKeysWithPrefix(t *testing.T) {
	const xKeys = 1<<2 | 1<<4 // X-Api-Key and X-Auth-Token
	index := newIndex(t, projectKeys, false)
	for prefix, want := range map[string][2]KeySet{
		"X-Forwarded-": {0, 0},
		"x-":           {xKeys, xKeys | OtherKeys | ProjectKeys},
		"X-Tenant-":    {0, ProjectKeys},
	} {
		if certain, possible := index.KeysWithPrefix(prefix); [2]KeySet{certain, possible} != want {
			t.Errorf("%s: got %08b and %08b, want %08b", prefix, certain, possible, want)
		}
	}
}
