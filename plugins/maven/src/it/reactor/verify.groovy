import java.time.LocalDateTime
import java.util.jar.JarFile

def built = { module, suffix = '.jar' -> new File(basedir, "$module/target/$module-1.0$suffix") }
def installed = { module, suffix = '.jar' ->
    new File(localRepositoryPath, "it/$module/1.0/$module-1.0$suffix")
}
def open = { file, reader -> new JarFile(file).withCloseable(reader) }
def names = { file -> open(file) { jar -> jar.entries().toList()*.name } }
def text = { file, name -> open(file) { jar -> jar.getInputStream(jar.getEntry(name)).text } }
def attribute = { file, name -> open(file) { jar -> jar.manifest.mainAttributes.getValue(name) } }
def descriptor = { file -> text(file, 'META-INF/nestjar/descriptor').readLines()*.tokenize('\t') }
def libraries = { file -> descriptor(file).findAll { it[0] in ['jar', 'unpack'] }*.last() }
def run = { Object... command ->
    new ProcessBuilder(command*.toString()).redirectErrorStream(true).start().text
}
def java = new File(System.getProperty('java.home'), 'bin/java')

// The build's order and scopes, and two libraries of one name.
def defaults = built('defaults')
assert libraries(defaults) == [
    'lib/it.zebra-util-1.0.jar', 'lib/it.aardvark-util-1.0.jar',
    'lib/picocli-4.7.7.jar', 'lib/xz-1.12.jar']
assert run(java, '-jar', defaults) == 'zebra\n'
assert attribute(defaults, 'Spring-Boot-Version') == null
assert text(defaults, 'META-INF/nestjar/layers.idx') =~ /(?s)"application".*it.zebra-util/

// A fixed time gives the same bytes in any zone, and repackaging twice changes nothing.
assert open(defaults) { jar -> jar.entries().toList()*.timeLocal.unique() } ==
    [LocalDateTime.parse('2021-03-04T05:06:08')]
assert Arrays.equals(defaults.bytes, installed('defaults').bytes)
assert 'it/Who.class' in names(built('defaults', '.jar.original'))

def warnings = new File(basedir, 'build.log').readLines().findAll { it =~ /matches no|no effect/ }
assert warnings.collect { it.find(/`.*/) } as Set == [
    '`org.tukaani:zx` in <requiresUnpack> matches no dependency',
    '`it.misspelt` in <excludeGroupIds> matches no dependency'] as Set

def configured = built('configured')
assert libraries(configured) ==
    ['lib/util-1.0.jar', 'lib/xz-1.12.jar', 'lib/slf4j-api-2.0.20.jar', 'lib/system-1.0.jar']
assert descriptor(configured).containsAll(
    [['unpack', 'lib/xz-1.12.jar'], ['urls', 'classic'], ['system-loader', 'false']])
assert attribute(configured, 'Main-Class') == 'nestjar.loader.PropertiesLauncher'
assert attribute(configured, 'Motto') == '@a "b" $c \\d = \u00e9'
assert attribute(configured, 'Passed') == 'through'
assert 'META-INF/nestjar/trace' in names(configured)
assert 'nestjar/loader/tools/' in names(defaults) && !('nestjar/loader/tools/' in names(configured))
assert text(configured, 'META-INF/nestjar/layers.idx')
    .startsWith('- "logging":\n  - "lib/slf4j-api-2.0.20.jar"\n')
assert run(configured) == 'aardvark\ntwo words'

def classified = installed('classified', '-exec.jar')
assert libraries(classified) == ['BOOT-INF/lib/util-1.0.jar']
assert run(java, '-jar', classified) == 'aardvark\n'
assert !names(classified).any { it.endsWith('layers.idx') }
assert 'it/Who.class' in names(installed('classified'))
assert new File(basedir, 'classified/target/elsewhere/classified-1.0-exec.jar').isFile()
assert !built('classified', '.jar.original').exists()

assert run(java, '-jar', built('detached')) == 'zebra\n'
assert 'it/Who.class' in names(installed('detached'))

def war = built('webapp', '.war')
assert libraries(war) == [
    'WEB-INF/lib/it.zebra-util-1.0.jar', 'WEB-INF/lib/it.aardvark-util-1.0.jar',
    'WEB-INF/lib/xz-1.12.jar', 'WEB-INF/lib-provided/picocli-4.7.7.jar']
assert names(war).findAll { it.endsWith('.jar') }.toSet() == libraries(war).toSet()
assert 'index.html' in names(war)
assert run(java, '-jar', war) == 'zebra\n'

assert !new File(basedir, 'build.log').text.contains('not marked as thread-safe')
