#include "core/files/text/paths.h"
#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QJsonArray>

#include <cmath>
#include <filesystem>
#include <sstream>

namespace printed_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

constexpr std::array releases{"version-1", "version-2"};

// Every field by its path and kind, with the items of a list pooled. A null may stand for any kind.
void gatherFields(const QJsonValue& value, const QString& path, QSet<QString>& fields)
{
    fields << path;
    if (!value.isNull())
        fields << QString("%1 (kind %2)").arg(path).arg(value.type());
    for (const auto& item : value.toArray())
        gatherFields(item, path + "[]", fields);
    // The keys of `behaviors` are what an AI chose.
    for (const QString& key : path == ".behaviors" ? QStringList() : value.toObject().keys())
        gatherFields(value[key], path + '.' + key, fields);
}

QStringList missingFields(const QJsonValue& now, const QJsonValue& then)
{
    QSet<QString> found;
    QSet<QString> wanted;
    gatherFields(now, {}, found);
    gatherFields(then, {}, wanted);
    // The schema has a `const` for `version` only while there is one version: any would refuse the other's files.
    wanted.removeIf([](const QString& field) { return field.contains(".properties.version.const"); });
    return (wanted - found).values();
}

// Later releases may say more, and in other words, but never less or otherwise.
QStringList changedValues(const QJsonValue& now, const QJsonValue& then, const QString& path = {})
{
    QStringList changed;
    for (const QString& key : then.toObject().keys())
        changed << changedValues(now[key], then[key], path + '.' + key);
    for (qsizetype index = 0; index < then.toArray().size(); ++index)
        changed << changedValues(now[index], then[index], QString("%1[%2]").arg(path).arg(index));
    const bool isSame = now.type() == then.type() && now.toArray().size() == then.toArray().size()
        && std::abs(now.toDouble() - then.toDouble()) < 1e-12 && now.toBool() == then.toBool()
        && (now.toString() == then.toString() || path.endsWith(".message"));
    return isSame ? changed : changed << path;
}

// Release 0.1 wrongly made an invalid encounter of its own export. So the fields of `problems` are looked for in an
// import that has a true one, a unit on a wall.
void checkProblemsOfImport(Words words, const QJsonValue& now, QJsonObject& then)
{
    QCOMPARE(now["problems"], QJsonArray());
    words.insert(words.end(), {"--layer", "walls=wall", "--tile", "floor=wall"});
    QCOMPARE(missingFields(jsonOf(cli(words).out)["problems"], then.take("problems")), QStringList());
}

} // namespace

/// What each command of each release printed, which a script written for it may read.
class PrintedTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        for (const std::string release : releases)
            std::filesystem::copy(nativePath(sourcePath("tests/compatibility/" + release)),
                                  nativePath(m_folder.path(release)), std::filesystem::copy_options::recursive);
    }

    void commandKeepsItsStatusAndItsFields_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QJsonObject>("recording");
        for (const std::string release : releases) {
            std::istringstream lines(contentsOf(m_folder.path(release + "/printed.jsonl")));
            for (std::string line; std::getline(lines, line);) {
                const QJsonObject recording = jsonOf(line);
                const QString command = recording["arguments"].toVariant().toStringList().join(' ');
                QTest::addRow("%s: %s", release.c_str(), qPrintable(command))
                    << QString::fromStdString(m_folder.path(release)) << recording;
            }
        }
    }

    void commandKeepsItsStatusAndItsFields()
    {
        QFETCH(const QString, folder);
        QFETCH(const QJsonObject, recording);
        QVERIFY(QDir::setCurrent(folder));
        Words words;
        for (const auto& word : recording["arguments"].toArray())
            words.push_back(word.toString().toStdString());
        words.emplace_back("--json");
        const Finished finished = cli(words);
        QVERIFY2(finished.status == recording["status"].toInt(), finished.err.c_str());
        const QJsonValue now = jsonOf(finished.out);
        QJsonObject then = recording["printed"].toObject();
        if (words.front() == "import" && folder.endsWith(releases.front()))
            checkProblemsOfImport(words, now, then);
        const QStringList faults = recording["keeps"] == "values" ? changedValues(now, then) : missingFields(now, then);
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }

    void partOfAnOlderAiIsNotJoinedToOurs()
    {
        QVERIFY(QDir::setCurrent(QString::fromStdString(m_folder.path(releases.front()))));
        QCOMPARE(
            cli({"batch", "encounter.json", "--seed", "4", "--runs", "60", "--shard", "3/3", "-o", "ours.json"}).status,
            0);
        const Finished merged = cli({"merge", "parts/batch-1.json", "parts/batch-2.json", "ours.json"});
        QCOMPARE(merged.status, 2);
        VERIFY_CONTAINS(merged.err, "ours.json: error: it is part of another job: its version of Sandtable");
    }

    void cleanupTestCase() { QVERIFY(QDir::setCurrent(QDir::tempPath())); }

private:
    ScratchFolder m_folder;
};

} // namespace printed_test

SANDTABLE_SUITE(printed_test, PrintedTest)
#include "printed_test.moc"
