#include "tests/fuzz/readers.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QTest>

namespace fuzz_inputs_test {

using namespace sandtable;
using namespace sandtable::test;

class FuzzInputsTest : public QObject {
    Q_OBJECT

private slots:
    void readerKeepsItsPromisesOnEveryKeptInput();
};

void FuzzInputsTest::readerKeepsItsPromisesOnEveryKeptInput()
{
    for (const fuzz::Reader& reader : fuzz::readers()) {
        const QDir folder(QString::fromStdString(sourcePath("tests/fuzz/inputs/" + std::string(reader.name))));
        const QFileInfoList files = folder.entryInfoList(QDir::Files);
        QVERIFY2(!files.isEmpty(), qPrintable(folder.path()));
        for (const QFileInfo& file : files) {
            try {
                reader.feed(contentsOf(file.filePath().toStdString()));
            } catch (const std::exception& error) {
                QFAIL(qPrintable(file.filePath() + ": " + error.what()));
            }
        }
    }
}

} // namespace fuzz_inputs_test

SANDTABLE_SUITE(fuzz_inputs_test, FuzzInputsTest)
#include "fuzz_inputs_test.moc"
