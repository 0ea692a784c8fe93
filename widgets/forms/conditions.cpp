#include "widgets/forms/conditions.h"

#include "core/formula/formula.h"
#include "core/model/formula_names.h"
#include "core/wording/formula_text.h"
#include "widgets/common/controls.h"
#include "widgets/forms/sentences.h"

#include <QMenu>

namespace sandtable {
namespace {

// The parts that must all hold. A formula that is anything looser is one part, in brackets.
QStringList clausesOf(const QString& formula)
{
    QStringList clauses{QString()};
    int depth = 0;
    for (const QChar sign : formula) {
        depth += (sign == '(' ? 1 : 0) - (sign == ')' ? 1 : 0);
        if (depth == 0 && (sign == '|' || sign == '?'))
            return {'(' + formula.trimmed() + ')'};
        if (depth == 0 && sign == '&')
            clauses << QString();
        else
            clauses.last() += sign;
    }
    for (QString& clause : clauses)
        clause = clause.trimmed();
    clauses.removeAll(QString());
    return clauses;
}

} // namespace

bool isCondition(const FieldInfo& field)
{
    return field.isFormula && field.key == "if";
}

std::vector<FieldOption> commonConditions(const Encounter& encounter)
{
    std::vector<FieldOption> options;
    const auto addWorded = [&](const QString& group, std::initializer_list<const char*> formulas) {
        for (const char* formula : formulas)
            options.push_back({withCapital(toQt(conditionText(formula, "the other", {}))), formula, {}, group});
    };
    addWorded({},
              {"distance <= 1", "distance > 1", "self.alliesBeside > 0", "self.opponentsBeside > 0",
               "self.healthLeft <= self.health / 2", "allied", "!allied"});
    addWorded(tr("In a strike"),
              {"self.attacking", "!self.attacking", "self.opened", "!self.opened", "answering", "!answering",
               "byWeapon", "!byWeapon"});
    addWorded(tr("In a trigger"), {"critical", "!critical", "distanceAfter > 1"});
    addWorded(tr("Position"),
              {"self.above > 0", "self.above < 0", "self.inFront", "self.atSide", "self.behind", "other.behind",
               "self.coverLevel > 0", "other.coverLevel > 0", "self.flanked", "other.flanked", "other.size > 1",
               "other.flies"});

    const Lexicon lexicon = lexiconOf(encounter);
    const auto addNamed = [&](const QString& group, const char* before, const std::string& name,
                              const char* after = "") {
        if (isPlainName(name))
            options.push_back({toQt(name), before + name + after, {}, group});
    };
    for (const auto& [group, before] :
         {std::pair(tr("It has"), "self.has."), std::pair(tr("It lacks"), "!self.has."),
          std::pair(tr("The other has"), "other.has."), std::pair(tr("The other lacks"), "!other.has.")})
        for (const std::string& trait : lexicon.traits)
            addNamed(group, before, trait);
    for (const Owner& trait : entriesIn(encounter, Catalog::Traits))
        addNamed(tr("The action is"), "action.has.", trait.name);
    for (const std::string& resource : lexicon.resources)
        addNamed(tr("It has some"), "self.", resource, " > 0");
    for (const Terrain& terrain : lexicon.legend.all())
        if (!terrain.isSolid())
            addNamed(tr("It is on"), "self.on.", terrain.name);
    return options;
}

void fillConditionMenu(QMenu& menu, const std::vector<FieldOption>& options, const QString& formula,
                       const std::function<void(const QString&)>& take)
{
    std::map<QString, QMenu*> menus{{QString(), &menu}};
    const QStringList clauses = clausesOf(formula);
    for (const FieldOption& option : options) {
        QMenu*& home = menus[option.group];
        if (home == nullptr)
            home = menu.addMenu(option.group);
        const QString bare = toQt(option.value).remove(' ');
        QStringList toggled = clauses;
        const bool isHeld = toggled.removeIf([&](QString clause) { return clause.remove(' ') == bare; }) > 0;
        if (!isHeld)
            toggled << toQt(option.value);
        QAction* action = home->addAction(plainCaption(option.text), [=] { take(toggled.join(" && ")); });
        action->setCheckable(true);
        action->setChecked(isHeld);
    }
}

} // namespace sandtable
