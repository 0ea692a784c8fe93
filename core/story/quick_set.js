// Qt's own Set searches all its members on every add, and Ink's parser fills sets with thousands of letters.
// This one hashes strings. It has only what inkjs uses.
Set = (function () {
    "use strict";

    function QuickSet(members) {
        this.clear();
        if (members) {
            for (const member of members)
                this.add(member);
        }
    }

    QuickSet.prototype.clear = function () {
        this.members = [];
        this.strings = Object.create(null);
    };

    QuickSet.prototype.has = function (member) {
        return typeof member === "string" ? this.strings["$" + member] === true : this.members.includes(member);
    };

    QuickSet.prototype.add = function (member) {
        if (!this.has(member)) {
            this.members.push(member);
            if (typeof member === "string")
                this.strings["$" + member] = true;
        }
        return this;
    };

    QuickSet.prototype.delete = function (member) {
        if (!this.has(member))
            return false;
        this.members.splice(this.members.indexOf(member), 1);
        if (typeof member === "string")
            this.strings["$" + member] = false;
        return true;
    };

    QuickSet.prototype.forEach = function (visit) {
        this.members.forEach(member => visit(member, member, this));
    };

    QuickSet.prototype.values = function () {
        return this.members[Symbol.iterator]();
    };

    QuickSet.prototype.keys = QuickSet.prototype[Symbol.iterator] = QuickSet.prototype.values;
    Object.defineProperty(QuickSet.prototype, "size", { get: function () { return this.members.length; } });
    return QuickSet;
})();
