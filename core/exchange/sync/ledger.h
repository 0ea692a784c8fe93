#pragma once

#include "core/model/value.h"

// What an encounter and a linked file held when they last agreed. Without it, nobody could tell which one has changed.
namespace sandtable {

/// The values of one unit or type, as text. One that is absent is empty.
using Facts = std::map<std::string, std::string, std::less<>>;
using FactsByItem = std::map<std::string, Facts, std::less<>>;

std::string factIn(const Facts& facts, std::string_view key);
void setFact(Facts& facts, const std::string& key, const std::string& text);

/// The two can differ and still agree, as a blank cell does with any value.
struct Agreed {
    Facts here;
    Facts there;
};

using Ledger = std::map<std::string, Agreed, std::less<>>;

/// `key` is the field that holds it.
Ledger ledgerIn(const FieldValues& values, std::string_view key);
void setLedger(FieldValues& values, std::string_view key, const Ledger& ledger);

} // namespace sandtable
